/* Every file under cases/, in the order of the layers. The includer defines MODULE. */

/* Ground */
MODULE(base)
MODULE(math)

/* One shape or two */
MODULE(ccd)
MODULE(shape)

/* Sets of boxes */
MODULE(grid)
MODULE(bounds)
MODULE(shape)

/* Sets of boxes */
MODULE(corners)
MODULE(boxset)
MODULE(fit)

/* Level geometry */
MODULE(mesh)
MODULE(brush)
MODULE(voxels)
MODULE(heightfield)
MODULE(bake)

/* Motion */

/* Scene */
MODULE(world)

/* Seeing */
MODULE(debug)
MODULE(record)
