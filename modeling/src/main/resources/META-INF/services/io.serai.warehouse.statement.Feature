io.serai.modeling.search.SearchFeature
io.serai.modeling.storage.StorageFeature
io.serai.modeling.startable.advice.LayoutAdviceFeature
io.serai.modeling.vault.VaultFeature
io.serai.modeling.vault.load.LoadFeature
io.serai.modeling.startable.StartableFeature
io.serai.modeling.vault.export.ExportFeature
