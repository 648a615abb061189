package io.serai.sql.system;

import io.serai.sql.function.FunctionEntry;
import java.util.LinkedHashMap;
import java.util.Map;

/** {@code pg_proc}, which has the built-in functions, since there are no others. */
final class RoutineTables {
  private static final class Listed {
    static final Map<Long, FunctionEntry> BY_OID = new LinkedHashMap<>();

    static {
      for (FunctionEntry function : FunctionEntry.all()) {
        BY_OID.put(Oids.ofName(function.name() + function.parameters(), BY_OID.keySet()), function);
      }
    }
  }

  private RoutineTables() {}

  static Map<Long, FunctionEntry> byOid() {
    return Listed.BY_OID;
  }

  static Map<String, TableRows<?>> all() {
    return Map.of(
        "pg_proc",
        TableRows.of(state -> byOid().entrySet().stream())
            .with("oid", Map.Entry::getKey)
            .with("proname", it -> it.getValue().name())
            .looksUp(
                "pronamespace",
                (state, it) ->
                    state.schemaOid(SystemCatalog.schemaOfFunction(it.getValue().name())))
            .with("provariadic", it -> it.getValue().variadic() ? lastParameter(it.getValue()) : 0)
            .with("proisstrict", it -> it.getValue().strict())
            .with("proretset", it -> it.getValue().returnsSet())
            .with("provolatile", it -> it.getValue().volatility())
            .with("pronargs", it -> it.getValue().parameters().size())
            .with("pronargdefaults", it -> it.getValue().defaults())
            .with("prorettype", it -> it.getValue().result())
            .with("proargtypes", it -> IndexTables.vector(it.getValue().parameters().stream()))
            .with("prosrc", it -> it.getValue().source()));
  }

  private static int lastParameter(FunctionEntry function) {
    return function.parameters().get(function.parameters().size() - 1);
  }
}
