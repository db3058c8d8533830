sightline_library(output PUBLIC sightline_io sightline_render PRIVATE Qt6::Gui)
