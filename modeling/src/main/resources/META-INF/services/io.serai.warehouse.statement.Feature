io.serai.modeling.search.SearchFeature
io.serai.modeling.storage.StorageFeature
