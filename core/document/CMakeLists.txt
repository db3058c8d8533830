sightline_library(document PUBLIC sightline_io Qt6::Gui)
set_target_properties(sightline_document PROPERTIES AUTOMOC ON)
