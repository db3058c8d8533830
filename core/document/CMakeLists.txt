sightline_library(document PUBLIC sightline_io Qt6::Gui)
sightline_moc(sightline_document)
