package io.serai.warehouse.repository;

import io.serai.catalog.Annotations;
import io.serai.catalog.Catalog;
import io.serai.catalog.DomainMap;
import io.serai.catalog.SubjectArea;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.sql.syntax.Name;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.statement.Execution;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The subject areas or the domain maps of a catalog, with what their statements have in common.
 * Each change checks again when it commits, since another may have come first.
 */
record Register<T>(String noun, Function<Annotations, Map<String, T>> entries, Writer<T> writer) {
  static final Register<SubjectArea> AREAS =
      new Register<>("subject area", Annotations::areas, Annotations::withArea);
  static final Register<DomainMap> MAPS =
      new Register<>("domain map", Annotations::maps, Annotations::withMap);

  @FunctionalInterface
  interface Writer<T> {
    Annotations with(Annotations annotations, String name, @Nullable T entry);
  }

  CommandTag create(
      Name name, T entry, boolean orReplace, boolean ifNotExists, Execution execution) {
    CommandTag tag = begin("CREATE", execution);
    if (ifNotExists && has(name, execution.catalog())) {
      execution.skipOrThrow(true, taken(name));
    } else {
      define(
          execution,
          catalog -> orReplace ? with(catalog, name, entry) : adding(catalog, name, entry));
    }
    return tag;
  }

  CommandTag alter(Name name, UnaryOperator<T> change, Execution execution) {
    CommandTag tag = begin("ALTER", execution);
    define(execution, catalog -> with(catalog, name, change.apply(require(name, catalog))));
    return tag;
  }

  CommandTag rename(Name name, Name newName, Execution execution) {
    CommandTag tag = begin("ALTER", execution);
    define(
        execution, catalog -> with(adding(catalog, newName, require(name, catalog)), name, null));
    return tag;
  }

  CommandTag drop(List<Name> names, boolean ifExists, Execution execution) {
    CommandTag tag = begin("DROP", execution);
    for (Name name : names) {
      if (has(name, execution.catalog())) {
        define(execution, catalog -> with(catalog, name, null));
      } else {
        execution.skipOrThrow(ifExists, missing(name));
      }
    }
    return tag;
  }

  private CommandTag begin(String verb, Execution execution) {
    String command = verb + " " + noun.toUpperCase(Locale.ROOT);
    execution.requireWritable(command);
    return CommandTag.of(command);
  }

  private static void define(Execution execution, UnaryOperator<Catalog> change) {
    execution.transaction().defineAside(change);
  }

  private boolean has(Name name, Catalog catalog) {
    return entries.apply(catalog.annotations()).containsKey(name.text());
  }

  private T require(Name name, Catalog catalog) {
    T entry = entries.apply(catalog.annotations()).get(name.text());
    if (entry == null) {
      throw missing(name);
    }
    return entry;
  }

  private Catalog adding(Catalog catalog, Name name, T entry) {
    if (has(name, catalog)) {
      throw taken(name);
    }
    return with(catalog, name, entry);
  }

  private Catalog with(Catalog catalog, Name name, @Nullable T entry) {
    return catalog.withAnnotations(writer.with(catalog.annotations(), name.text(), entry));
  }

  private SeraiException taken(Name name) {
    return SqlState.DUPLICATE_OBJECT.error(noun + " \"" + name + "\" already exists");
  }

  private SeraiException missing(Name name) {
    return SqlState.UNDEFINED_OBJECT.error(noun + " \"" + name + "\" does not exist");
  }
}
