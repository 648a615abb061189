package io.serai.warehouse.advice;

import io.serai.catalog.Attribute;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.catalog.repository.Ledger;
import io.serai.core.type.Type;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A relation, or a column of one, that nothing has used of late. */
record Dormant(Relation relation, @Nullable Attribute column, @Nullable Instant lastUsed) {
  static final Ledger<Dormant> LEDGER =
      Ledger.<Dormant>named(-55, "dormant")
          .required("kind", Type.TEXT, Dormant::kind)
          .required("table_name", Type.TEXT, it -> it.relation.qualifiedName())
          .optional("column_name", Type.TEXT, it -> it.column == null ? null : it.column.name())
          .optional("last_used", Type.TIMESTAMPTZ, Dormant::lastUsed)
          .required("table_id", Type.BIGINT, it -> it.relation.id())
          .required("column_number", Type.INTEGER, it -> it.column == null ? 0 : it.column.number())
          .keyedBy("table_id", "column_number");

  private String kind() {
    if (column != null) {
      return "column";
    }
    return relation instanceof View ? "view" : "table";
  }
}
