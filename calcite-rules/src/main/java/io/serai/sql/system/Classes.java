package io.serai.sql.system;

import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.core.error.SqlState;
import io.serai.sql.syntax.QualifiedName;
import io.serai.sql.syntax.Quoting;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables, views and indexes that one statement sees, by OID and by name. */
final class Classes {
  private static final Function<Catalog, Listing<ClassEntry>> LISTINGS =
      Listing.cached(Classes::list);

  private final SystemState state;
  private final Listing<ClassEntry> listing;

  Classes(SystemState state) {
    this.state = state;
    this.listing = LISTINGS.apply(state.catalog());
  }

  Stream<ClassEntry> all() {
    return listing.all();
  }

  @Nullable ClassEntry get(long oid) {
    return listing.get(oid);
  }

  /** What a name means, written as in SQL. */
  @Nullable ClassEntry find(String written) {
    QualifiedName name = ObjectNames.parse(written);
    return listing.find(name.schema(), name.name(), state);
  }

  ClassEntry require(String written) {
    ClassEntry found = find(written);
    if (found == null) {
      throw SqlState.UNDEFINED_TABLE.error(
          "relation \"" + ObjectNames.parse(written) + "\" does not exist");
    }
    return found;
  }

  boolean isVisible(ClassEntry entry) {
    return entry.equals(listing.find(null, entry.name(), state));
  }

  /** Its name in SQL, with its schema only if the search path needs that. */
  String spell(ClassEntry entry) {
    return isVisible(entry)
        ? Quoting.name(entry.name())
        : Quoting.name(entry.schema(), entry.name());
  }

  private static Listing<ClassEntry> list(Catalog catalog) {
    Listing<ClassEntry> all = new Listing<>();
    Consumer<ClassEntry> add = entry -> all.add(entry.oid(), entry.schema(), entry.name(), entry);
    SystemCatalog.relations().forEach(system -> add.accept(ClassEntry.of(system)));
    for (Relation relation : catalog.relations()) {
      add.accept(ClassEntry.of(relation));
      catalog.indexesOf(relation).forEach(index -> add.accept(ClassEntry.of(index, relation)));
    }
    return all;
  }
}
