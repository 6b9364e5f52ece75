/* Every file under cases/, in the order of the layers. The includer defines MODULE. */

/* Ground */
MODULE(base)
MODULE(math)

/* One shape or two */
MODULE(bounds)
MODULE(shape)
MODULE(ccd)

/* Sets of boxes */
MODULE(corners)
MODULE(boxset)
MODULE(fit)
MODULE(grid)

/* Level geometry */
MODULE(mesh)
MODULE(brush)
MODULE(voxels)
MODULE(heightfield)
MODULE(bake)

/* Motion */
MODULE(slide)

/* Scene */
MODULE(world)
MODULE(character)
MODULE(crowd)
MODULE(town)

/* Seeing */
MODULE(debug)
MODULE(record)
