package io.serai.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.serai.core.type.Type;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CatalogTest {
  private final Catalog catalog = Catalog.fromJson(CatalogFormatTest.sample());
  private final Relation orders = catalog.relation(2);
  private final Relation rate = catalog.relation(4);

  CatalogTest() throws IOException {}

  @Test
  void namesResolveToIds() {
    assertThat(catalog.resolve("shop", "orders")).isSameAs(orders);
    assertThat(catalog.resolve(orders, "net").id()).isEqualTo(3);
    assertThat(catalog.resolve(orders, "gross").generatedBy()).isEqualTo("net * 1.2");
    assertThat(catalog.resolve(catalog.relation(6), "sum").id()).isEqualTo(1);
    assertThat(catalog.resolve(orders, "#3")).isNull();
    assertThat(catalog.resolve("public", "rate")).isNull();
    assertThat(catalog.resolve("nowhere", "orders")).isNull();
  }

  @Test
  void aPathwayAddsWhatIsNotStoredAndEndsWithTheNames() {
    assertThat(catalog.schema("shop").pathway().toString())
        .startsWith(
            """
            addAtt(<<#2, #5>>, net * 1.2);
            renameAtt(<<#2, #1>>, <<#2, id>>);
            renameAtt(<<#2, #3>>, <<#2, net>>);
            """)
        .endsWith("renameRel(<<#3>>, <<scratch>>);");
    assertThat(catalog.schema("public").pathway().toString())
        .startsWith("addRel(<<#5>>, SELECT orders.net FROM shop.orders);");
  }

  @Test
  void aRenameKeepsTheIdAndMakesANewVersion() {
    Catalog renamed = catalog.withRelation(rate.withName("public", "fx"));

    assertThat(renamed.resolve("public", "fx").id()).isEqualTo(rate.id());
    assertThat(renamed.resolve("public", "Rate")).isNull();
    assertThat(renamed.schema("public").version()).isEqualTo(5);
    assertThat(renamed.schema("shop")).isSameAs(catalog.schema("shop"));
    assertThat(catalog.resolve("public", "Rate")).isSameAs(rate);
  }

  @Test
  void aRelationCanMoveToAnotherSchema() {
    Catalog moved = catalog.withSchema("fx").withRelation(rate.withName("fx", "rate"));

    assertThat(moved.resolve("fx", "rate").id()).isEqualTo(rate.id());
    assertThat(moved.relations()).hasSameSizeAs(catalog.relations());
  }

  @Test
  void namesCanBeSwappedInOneChange() {
    Relation scratch = catalog.relation(3);
    Catalog swapped =
        catalog.withRelations(
            List.of(orders.withName("shop", "scratch"), scratch.withName("shop", "orders")));

    assertThat(swapped.resolve("shop", "orders").id()).isEqualTo(3);
  }

  @Test
  void aLoadIsNotAChangeOfSchema() {
    Catalog loaded = catalog.withRelation(((MirroredTable) catalog.relation(3)).withLoaded(true));

    assertThat(((MirroredTable) loaded.resolve("shop", "scratch")).loaded()).isTrue();
    assertThat(loaded.schema("shop").version()).isEqualTo(2);
  }

  @Test
  void aSourceAndItsSchemaAreRenamedTogether() {
    Catalog renamed = catalog.withSource(catalog.source("shop").withName("store"));

    assertThat(renamed.schema("shop")).isNull();
    assertThat(renamed.tablesOf(renamed.source("store")))
        .extracting(Relation::qualifiedName)
        .containsExactly("store.orders", "store.scratch");
  }

  @Test
  void anIdIsNeverGivenOutTwice() {
    View view = view(catalog.nextId(), "v");

    assertThat(catalog.withRelation(view).withoutRelation(view).nextId()).isEqualTo(view.id() + 1);
  }

  @Test
  void noNameIsTakenTwice() {
    Attribute column = Attribute.of(1, "c", Type.TEXT);
    List<Attribute> twice = List.of(column, Attribute.of(2, "c", Type.TEXT));

    assertThatThrownBy(() -> catalog.withRelation(view(9, "paid")))
        .hasMessage("relation \"paid\" already exists");
    assertThatThrownBy(() -> catalog.withSchema("shop"))
        .hasMessage("source \"shop\" already exists");
    assertThatThrownBy(() -> catalog.withSchemaRenamed("shop", "public"))
        .hasMessage("schema \"public\" already exists");
    assertThatThrownBy(
            () -> catalog.withRelation(new LocalTable(9, "public", "t", twice, List.of())))
        .hasMessage("column \"c\" specified more than once");
  }

  @Test
  void viewsAreOrderedByUseAndNotByAge() {
    Catalog replaced =
        catalog.withRelation(view(9, "late", 2L)).withRelation(view(5, "paid", 9L, 4L));

    assertThat(replaced.views()).extracting(View::name).containsExactly("late", "paid", "revenue");
    assertThat(replaced.dependents(List.of(orders)))
        .extracting(View::name)
        .containsExactly("revenue", "paid", "late");
    assertThat(replaced.upstream(List.of(replaced.relation(6))))
        .extracting(Relation::id)
        .containsExactly(4L, 2L, 9L, 5L, 6L);
  }

  @Test
  void noViewIsLeftWithoutWhatItUses() {
    assertThatThrownBy(() -> catalog.withoutRelation(orders))
        .hasMessage("cannot drop table shop.orders because other objects depend on it");
    assertThatThrownBy(() -> catalog.withoutSchema("shop"))
        .hasMessage("cannot drop schema shop because other objects depend on it");
    assertThatThrownBy(() -> catalog.withRelation(view(9, "v", 8L)))
        .hasMessage("a relation that view \"v\" uses has been dropped");
    assertThatThrownBy(() -> catalog.withRelation(view(5, "paid", 6L)))
        .hasMessage("view \"paid\" would depend on itself");
  }

  private static View view(long id, String name, Long... uses) {
    return new View(
        id, "public", name, List.of(), false, "SELECT", ZoneOffset.UTC, Map.of(), List.of(uses));
  }
}
