package io.serai.sql.algebra;

import io.serai.core.type.Type;
import io.serai.core.value.Value;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.metadata.RelMetadataQuery;

/**
 * Rows of constants. Calcite's own Values holds only its literals, which lack PostgreSQL's range.
 */
public final class ConstantRows extends AbstractRelNode {
  private final List<Type> types;
  private final List<List<Value>> rows;

  public ConstantRows(RelOptCluster cluster, List<Type> types, List<List<Value>> rows) {
    super(cluster, cluster.traitSet());
    this.types = types;
    this.rows = rows;
    this.rowType =
        RelTypes.row(
            IntStream.rangeClosed(1, types.size()).mapToObj(i -> "column" + i).toList(),
            types.stream().map(RelTypes::of).toList());
  }

  /** One row of no columns, which a SELECT without FROM reads. */
  public static ConstantRows unit(RelOptCluster cluster) {
    return new ConstantRows(cluster, List.of(), List.of(List.of()));
  }

  public List<Type> types() {
    return types;
  }

  public List<List<Value>> rows() {
    return rows;
  }

  @Override
  public double estimateRowCount(RelMetadataQuery metadata) {
    return rows.size();
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return writer.item("types", types).item("rows", rows);
  }
}
