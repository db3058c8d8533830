sightline_library(world PUBLIC sightline_scene)
