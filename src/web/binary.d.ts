/** The library's WebAssembly, in base64. ./dev web writes binary.js. */
export declare const binary: string;
