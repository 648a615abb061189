package io.serai.modeling.vault.load;

import io.serai.catalog.repository.Ledger;
import io.serai.core.table.Edit;
import io.serai.core.type.Type;
import io.serai.core.value.Dates;
import java.time.Instant;
import java.util.List;

/**
 * A row of {@code repository.vault_incident}. It holds no value of any source.
 *
 * @param timestamp that of the transaction
 */
record Incident(String vault, String table, String kind, long timestamp, String detail) {
  static final Ledger<Incident> LEDGER =
      Ledger.<Incident>named(-110, "vault_incident")
          .required("vault", Type.TEXT, Incident::vault)
          .required("table_name", Type.TEXT, Incident::table)
          .required("kind", Type.TEXT, Incident::kind)
          .required("load_ts", Type.TIMESTAMPTZ, Incident::time)
          .required("detail", Type.TEXT, Incident::detail)
          .keyedBy("vault", "table_name", "kind", "load_ts");

  Instant time() {
    return Dates.toInstant(Writer.loadTimeOf(timestamp));
  }

  Edit toEdit() {
    return LEDGER.put(List.of(this));
  }
}
