package io.serai.sql.algebra;

import java.util.List;
import org.apache.calcite.plan.RelOptAbstractTable;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.type.RelDataType;

/** All rows and all stored columns of a table or a materialized view. */
public class RelationScan extends TableScan {
  private final StoredTable stored;

  public RelationScan(RelOptCluster cluster, StoredTable stored) {
    super(cluster, cluster.traitSet(), List.of(), new Table(stored));
    this.stored = stored;
  }

  public StoredTable stored() {
    return stored;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return this;
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("id", stored.id());
  }

  private static final class Table extends RelOptAbstractTable {
    @SuppressWarnings("NullAway") // there is no Calcite schema
    Table(StoredTable stored) {
      super(null, stored.name(), rowType(stored));
    }

    private static RelDataType rowType(StoredTable stored) {
      return RelTypes.row(
          stored.columnNames(), stored.layout().types().stream().map(RelTypes::of).toList());
    }
  }
}
