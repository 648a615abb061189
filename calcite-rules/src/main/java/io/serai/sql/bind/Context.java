package io.serai.sql.bind;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.EnumType;
import io.serai.catalog.Relation;
import io.serai.catalog.RelationName;
import io.serai.catalog.Sequence;
import io.serai.catalog.View;
import io.serai.core.error.SeraiException;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.sql.algebra.Rels;
import io.serai.sql.planner.draw.Draws;
import io.serai.sql.syntax.Nesting;
import io.serai.sql.syntax.QualifiedName;
import io.serai.sql.syntax.TypeName;
import io.serai.sql.syntax.Written;
import io.serai.sql.system.SystemState;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCluster;
import org.jspecify.annotations.Nullable;

/** What the binders of one text share. A stored text that a statement draws in gets its own. */
final class Context {
  private final Catalog catalog;
  private final BindSettings settings;
  private final Lifetime lifetime;
  private final Spelling spelling;
  private final Shapes shapes;
  private final Lineage lineage;
  private final Whole whole;
  private final Parameters parameters;
  private final Sightings sightings = new Sightings();
  private final Coercions coercions = new Coercions(this);
  private final Map<Long, Relation> named = new LinkedHashMap<>();
  private final List<Shape> shaped = new ArrayList<>();

  /** What belongs to the statement, with all the texts that it draws in. */
  private static final class Whole {
    final RelOptCluster cluster = Rels.newCluster();
    final Nesting nesting = new Nesting();
    final Budget budget = new Budget();
    final VolatileCalls volatileCalls = new VolatileCalls();
    final Set<Long> scanned = new LinkedHashSet<>();
    Predicate<View> unfolded = view -> false;
    boolean reusable = true;
    boolean isOutline;
    @Nullable SystemState system;
  }

  Context(Catalog catalog, BindSettings settings, Lifetime lifetime, Spelling spelling) {
    this(
        catalog,
        settings,
        lifetime,
        spelling,
        Shapes.AS_IN_CATALOG,
        lifetime == Lifetime.STATEMENT ? Lineage.ofStatement() : Lineage.unrecorded(false),
        new Whole());
  }

  private Context(
      Catalog catalog,
      BindSettings settings,
      Lifetime lifetime,
      Spelling spelling,
      Shapes shapes,
      Lineage lineage,
      Whole whole) {
    this.catalog = catalog;
    this.settings = settings;
    this.lifetime = lifetime;
    this.spelling = spelling;
    this.shapes = shapes;
    this.lineage = lineage;
    this.whole = whole;
    this.parameters =
        lifetime == Lifetime.STATEMENT
            ? new Parameters(
                settings.parameterTypes(), settings.parameters(), settings.defersParameters())
            : new Parameters(List.of(), List.of(), false);
  }

  /** For a text from the catalog, which is at least as constrained as the text that uses it. */
  Context forStored(Lifetime own, ZoneId zone) {
    Lifetime longer = own.compareTo(lifetime) > 0 ? own : lifetime;
    return new Context(
        catalog,
        settings.in(zone),
        longer,
        Spelling.none(),
        Shapes.AS_IN_CATALOG,
        Lineage.unrecorded(false),
        whole);
  }

  /** For a view's text, before any of it is bound. */
  Context seeing(Shapes ownShapes, Lineage ownLineage) {
    return new Context(catalog, settings, lifetime, spelling, ownShapes, ownLineage, whole);
  }

  /** For a new text that is to be stored by itself. */
  Context forNew(Written<?> written, ZoneId zone) {
    return new Context(catalog, settings.in(zone), Lifetime.STORED, new Spelling(written));
  }

  /** For a stored text whose enum labels are to be spelled anew. */
  Context relabeling(String sql, ZoneId zone, EnumSpelling enums) {
    return new Context(
        catalog,
        settings.in(zone),
        Lifetime.STORED,
        new Spelling(new Written<>(sql, sql, 1), enums));
  }

  /** Whether nothing has been taken from the session. */
  boolean isReusable() {
    return whole.reusable;
  }

  LongSupplier counter(Sequence sequence) {
    return settings.facts().counter(sequence);
  }

  Catalog catalog() {
    return catalog;
  }

  ZoneId zone() {
    return settings.zone();
  }

  Lifetime lifetime() {
    return lifetime;
  }

  SearchPath searchPath() {
    return new SearchPath(catalog, settings.searchPath());
  }

  Spelling spelling() {
    return spelling;
  }

  Lineage lineage() {
    return lineage;
  }

  Parameters parameters() {
    return parameters;
  }

  Sightings sightings() {
    return sightings;
  }

  Coercions coercions() {
    return coercions;
  }

  RelOptCluster cluster() {
    return whole.cluster;
  }

  Nesting nesting() {
    return whole.nesting;
  }

  VolatileCalls volatileCalls() {
    return whole.volatileCalls;
  }

  Budget budget() {
    return whole.budget;
  }

  /** The session, for something whose value is taken from it and holds for this run only. */
  BindSettings session(String what, int position) {
    refuseIfMaintained(what, position);
    whole.reusable = false;
    return settings;
  }

  /** Refuses, in a materialized view, something that is no function of its rows. */
  void refuseIfMaintained(String what, int position) {
    if (lifetime == Lifetime.MAINTAINED) {
      throw SeraiException.unsupported(what + " in a materialized view")
          .detail("Its value can change while no row does.")
          .hint("Use it in a query or a plain view over the materialized view.")
          .at(position);
    }
  }

  /** The catalog and the session, for a function that looks into them. */
  SystemState system(String what, int position) {
    BindSettings session = session(what, position);
    if (whole.system == null) {
      whole.system = new SystemState(catalog, session);
    }
    return whole.system;
  }

  /** The relation of this name, noted as one that the text depends on. */
  Relation use(QualifiedName name) {
    Relation relation = searchPath().requireOrAliased(name);
    use(relation);
    return relation;
  }

  /** Null if the text sees the relation of this name as the catalog has it. */
  @Nullable Shape shape(QualifiedName name) {
    String schema = name.schema();
    return schema == null ? null : shapes.of(new RelationName(schema, name.name()));
  }

  void use(Shape shape) {
    shaped.add(shape);
    if (shape.source() != null) {
      use(shape.source());
    }
  }

  void use(Relation relation) {
    named.put(relation.id(), relation);
  }

  /** A type by its name. A source's enums are known by the columns of the relations used. */
  Type type(TypeName name) {
    Stream<Type> known =
        Stream.concat(
            shaped.stream().flatMap(it -> it.columns().stream()).map(Shape.Column::type),
            named.values().stream().flatMap(it -> it.columns().stream()).map(Attribute::type));
    EnumType local = searchPath().findEnum(name.name());
    if (local != null) {
      // A column may have the type as it was before a change that a view is yet to follow.
      Type own = LocalEnums.typeOf(local);
      boolean isExact = name.name().schema() != null || lifetime == Lifetime.STATEMENT;
      known =
          Stream.concat(
              Stream.concat(known, spelling.enums().known().stream())
                  .filter(
                      it -> !isExact || EnumSpelling.element(it).enumName().equals(own.enumName())),
              Stream.of(own));
    }
    Type type = TypeNames.resolve(name, known);
    Type element = EnumSpelling.element(type);
    if (local != null && element.enumName().equals(LocalEnums.typeOf(local).enumName())) {
      spelling.replace(name.name().span(), () -> LocalEnums.spell(local));
    }
    if (element.kind() == Kind.ENUM) {
      lineage.usage().needType(element);
      String later = spelling.enums().name(element);
      if (later != null) {
        spelling.noteName(name.name().name(), later);
        spelling.replace(name.name().span(), () -> later);
      }
    }
    return type;
  }

  /** Makes the statement read these materialized views as it does plain ones. */
  void unfold(Predicate<View> views) {
    whole.unfolded = views;
  }

  /** Makes the statement one of the {@link Outlines}. */
  void outline() {
    whole.isOutline = true;
  }

  boolean isOutline() {
    return whole.isOutline;
  }

  boolean unfolds(View view) {
    return !view.materialized() || whole.unfolded.test(view);
  }

  void noteScan(Relation relation) {
    whole.scanned.add(relation.id());
  }

  BoundQuery result(Rows rows) {
    return new BoundQuery(
        whole.volatileCalls.exist() ? Draws.separate(rows.node()) : rows.node(),
        List.copyOf(rows.names()),
        rows.types(),
        Collections.unmodifiableSet(whole.scanned),
        Collections.unmodifiableSet(named.keySet()),
        parameters.types(),
        whole.reusable && !parameters.holdValues(),
        lineage.notices(rows));
  }
}
