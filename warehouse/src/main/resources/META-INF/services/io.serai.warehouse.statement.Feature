io.serai.warehouse.control.ControlFeature
io.serai.warehouse.query.QueryFeature
io.serai.warehouse.schema.SchemaFeature
io.serai.warehouse.table.TableFeature
io.serai.warehouse.view.ViewFeature
io.serai.warehouse.user.UserFeature
io.serai.warehouse.source.SourceFeature
io.serai.warehouse.jmx.JmxFeature
