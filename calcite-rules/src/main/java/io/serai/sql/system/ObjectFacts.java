package io.serai.sql.system;

import com.google.common.math.LongMath;
import io.serai.catalog.LocalTable;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.remote.Keep;
import io.serai.core.value.ObjectIds;
import io.serai.sql.function.FunctionEntry;
import io.serai.sql.function.Routine;
import io.serai.sql.function.Sql;

/**
 * The functions that say whether an object is on the search path, can be written, or how large it
 * is.
 */
public final class ObjectFacts {
  /** The bits of UPDATE, INSERT and DELETE in the result of {@code pg_relation_is_updatable}. */
  private static final int ALL_CHANGES = 28;

  private ObjectFacts() {}

  @Sql(value = "pg_table_is_visible(oid) boolean", nullable = true)
  public static long tableIsVisible(long oid, SystemState state) {
    ClassEntry entry = state.classes().get(oid);
    return entry == null ? Routine.NULL : truth(state.classes().isVisible(entry));
  }

  @Sql(value = "pg_type_is_visible(oid) boolean", nullable = true)
  public static long typeIsVisible(long oid, SystemState state) {
    TypeEntry entry = state.types().get(oid);
    return entry == null ? Routine.NULL : truth(state.types().isVisible(entry));
  }

  @Sql(value = "pg_function_is_visible(oid) boolean", nullable = true)
  public static long functionIsVisible(long oid, SystemState state) {
    FunctionEntry function = RoutineTables.byOid().get(oid);
    return function == null
        ? Routine.NULL
        : truth(state.searchPath(true).contains(SystemCatalog.schemaOfFunction(function.name())));
  }

  /** There are no temporary schemas and no publications. */
  @Sql({"pg_is_other_temp_schema(oid) boolean"})
  public static boolean isTemporary(long oid) {
    return false;
  }

  @Sql("pg_relation_is_publishable(regclass) boolean")
  public static boolean isPublishable(long relation) {
    return false;
  }

  @Sql("pg_relation_is_updatable(regclass, boolean) integer")
  public static long changesAllowed(
      long relation, Heap heap, long withTriggers, SystemState state) {
    ClassEntry entry = state.classes().get(ObjectIds.oid(relation, heap));
    return entry != null
            && entry.kind() == ClassEntry.TABLE
            && entry.isStored()
            && entry.relation() instanceof LocalTable
        ? ALL_CHANGES
        : 0;
  }

  @Sql(
      value = {"pg_table_size(regclass) bigint", "pg_relation_size(regclass) bigint"},
      nullable = true)
  public static long size(long relation, Heap heap, SystemState state) {
    ClassEntry entry = state.classes().get(ObjectIds.oid(relation, heap));
    return entry == null ? Routine.NULL : bytes(entry, state);
  }

  @Sql(value = "pg_indexes_size(regclass) bigint", nullable = true)
  public static long indexesSize(long relation, Heap heap, SystemState state) {
    ClassEntry entry = state.classes().get(ObjectIds.oid(relation, heap));
    if (entry == null) {
      return Routine.NULL;
    }
    return !entry.isStored() || entry.index() != null
        ? 0
        : state.catalog().indexesOf(entry.relation()).stream()
            .mapToLong(index -> bytes(ClassEntry.of(index, entry.relation()), state))
            .reduce(0, LongMath::saturatedAdd);
  }

  @Sql(value = "pg_total_relation_size(regclass) bigint", nullable = true)
  public static long totalSize(long relation, Heap heap, SystemState state) {
    long own = size(relation, heap, state);
    return own == Routine.NULL
        ? own
        : LongMath.saturatedAdd(own, indexesSize(relation, heap, state));
  }

  @Sql(value = "pg_database_size(oid) bigint", nullable = true)
  public static long databaseSize(long oid, SystemState state) {
    return oid == Oids.DATABASE
        ? state
            .classes()
            .all()
            .mapToLong(entry -> bytes(entry, state))
            .reduce(0, LongMath::saturatedAdd)
        : Routine.NULL;
  }

  @Sql(value = "pg_database_size(name) bigint", canFail = true)
  public static long namedDatabaseSize(long name, Heap heap, SystemState state) {
    return databaseSize(Privileges.database(Words.toString(name, heap)), state);
  }

  /** An estimate: a word for each value. */
  private static long bytes(ClassEntry entry, SystemState state) {
    return entry.isStored() && state.catalog().keepOf(entry.relation().id()) == Keep.COPY
        ? LongMath.saturatedMultiply(
            state.session().rowCount(entry.relation()), (long) Long.BYTES * entry.columns().size())
        : 0;
  }

  private static long truth(boolean value) {
    return value ? 1 : 0;
  }
}
