/** The library's WebAssembly, gzipped and in base64. ./dev web writes binary.js. */
export declare const binary: string;
