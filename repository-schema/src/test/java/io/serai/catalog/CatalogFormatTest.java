package io.serai.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.serai.catalog.vault.Amendment;
import io.serai.catalog.vault.Blueprint;
import io.serai.catalog.vault.Hashing;
import io.serai.catalog.vault.Reference;
import io.serai.catalog.vault.Vault;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.table.IndexKey;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import java.io.IOException;
import java.io.InputStream;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The sample stands for folders that users already have: add samples, and never edit one. */
class CatalogFormatTest {
  @Test
  void opensFormatOne() throws IOException {
    Catalog catalog = Catalog.fromJson(sample());

    assertThat(catalog.nextId()).isEqualTo(9);
    assertThat(catalog.user("admin").verifier()).startsWith("SCRAM-SHA-256$4096:");
    assertThat(catalog.source("shop").phase()).isEqualTo(Source.Phase.PAUSED);
    assertThat(catalog.source("shop").options()).containsEntry("password", "{{env:SHOP_PASSWORD}}");
    assertThat(catalog.schema("public").version()).isEqualTo(4);
    assertThat(catalog.resolve("public", "Rate").columns())
        .containsExactly(
            new Attribute(1, "code", Type.of(Kind.CHAR, 3), true, null, null),
            new Attribute(2, "factor", Type.DOUBLE, false, "1.0", null));
    assertThat(catalog.resolve("shop", "orders").layout().types())
        .containsExactly(
            Type.BIGINT, Type.numeric(12, 2), Type.enumeration("state", List.of("open", "paid")));
    assertThat(((MirroredTable) catalog.relation(3)).unreadable())
        .isEqualTo(
            new Problem(SqlState.FEATURE_NOT_SUPPORTED, "it is unlogged", null, "Log it.", 0));
    assertThat(catalog.relation(6))
        .isEqualTo(
            new View(
                6,
                "public",
                "revenue",
                List.of(Attribute.of(1, "sum", Type.NUMERIC)),
                true,
                "SELECT sum(paid.net) FROM public.paid",
                ZoneId.of("Pacific/Apia"),
                Map.of("max_staleness", "1 min"),
                List.of(5L)));
  }

  @Test
  void writesWhatItRead() throws IOException {
    for (String json :
        List.of(sample(3).replaceFirst("\"format\": ?3", "\"format\": 4"), sample(4))) {
      assertThat(Json.MAPPER.readTree(Catalog.fromJson(json).toJson()))
          .isEqualTo(Json.MAPPER.readTree(json));
    }
  }

  @Test
  void opensFormatTwo() throws IOException {
    assertThat(Catalog.fromJson(sample(2)).indexes())
        .containsExactly(new Index(9, "revenue_sum_idx", 6, List.of(new IndexKey(1, true, false))));
  }

  @Test
  void opensFormatThree() throws IOException {
    Catalog catalog = Catalog.fromJson(sample(3));

    assertThat(((LocalTable) catalog.resolve("public", "invoice")).constraints())
        .extracting(Constraint::name)
        .containsExactly("invoice_pkey", "invoice_customer_fkey", "invoice_net_check");
    assertThat(((View) catalog.resolve("public", "returned")).suspension().message())
        .endsWith("table \"shop.returns\" is gone");
    assertThat(((ArchivedTable) catalog.resolve("archive", "orders_total")).cause().reason())
        .isEqualTo(ArchivedTable.Reason.DROPPED_COLUMN);
    assertThat(catalog.changeLog().questions()).extracting(Question::id).containsExactly(7L, 8L);
    MirroredTable daily = (MirroredTable) catalog.resolve("feed", "daily");
    assertThat(daily.starred()).extracting(Attribute::name).containsExactly("net", "gross");
    assertThat(daily.drift().lapsed()).containsExactly(1);
    assertThat(daily.table().columnFor("amount").name()).isEqualTo("net");
    assertThat(daily.table().nextLocalId()).isEqualTo(4);
  }

  @Test
  void opensFormatFour() throws IOException {
    Catalog catalog = Catalog.fromJson(sample(4));

    Vault vault = catalog.vaults().require("dv");
    assertThat(vault.hashing().algorithm()).isEqualTo(Hashing.Algorithm.SHA256);
    assertThat(vault.options()).containsEntry("satellites", "branch(city) AS place");
    assertThat(vault.closed()).extracting(Reference::foreignKey).containsExactly("boss");
    assertThat(vault.history())
        .extracting(Amendment::operator)
        .containsExactly(Amendment.Operator.DELETE_RELATIONSHIP, Amendment.Operator.ADD_ATTRIBUTE);
    assertThat(
            new Blueprint(vault, catalog)
                .parents((VaultTable) catalog.resolve("dv", "link_teller_branch")))
        .extracting(it -> it.table().name())
        .containsExactly("hub_teller", "hub_branch");
    View wide = (View) catalog.resolve("public", "wide");
    assertThat(StarLayout.of(wide).order())
        .extracting(Attribute::name)
        .containsExactly("city", "size");
    assertThat(StarLayout.factOf(wide, catalog).name()).isEqualTo("teller");
  }

  @Test
  void keepsEveryTypeAndAnyName() {
    List<Type> types =
        Stream.concat(
                Arrays.stream(Kind.values()).filter(Kind::standsAlone).map(Type::of),
                Stream.of(
                    Type.enumeration("mood", List.of("ok")),
                    Type.arrayOf(
                        Type.record(
                            List.of("a", "b"),
                            List.of(Type.numeric(5, 2), Type.arrayOf(Type.TEXT))))))
            .toList();
    List<String> names = types.stream().map(type -> "\"\\\n😀" + type.kind()).toList();
    LocalTable table = new LocalTable(1, "public", "a.b", View.numbered(names, types), List.of());

    String json = Catalog.empty("w").withRelation(table).toJson();

    assertThat(Catalog.fromJson(json).resolve("public", "a.b")).isEqualTo(table);
  }

  @Test
  void refusesALaterFormat() throws IOException {
    assertThat(failureOf(sample().replace("\"format\": 1", "\"format\": 5")))
        .hasMessage("the catalog has format 5, and this release reads 4");
  }

  @Test
  void reportsDamageWithoutQuotingIt() throws IOException {
    for (String damaged :
        List.of(
            sample().replace("\"t0ken\"", "t0ken"),
            sample().replace("\"next_id\": 9,", ""),
            sample().replace("bigint", "hugeint"),
            "")) {
      SeraiException failure = failureOf(damaged);
      assertThat(failure.state()).isEqualTo(SqlState.DATA_CORRUPTED);
      assertThat(failure).hasNoCause();
      assertThat(failure.problem().toString()).doesNotContain("t0ken");
    }
  }

  private static SeraiException failureOf(String json) {
    return catchThrowableOfType(SeraiException.class, () -> Catalog.fromJson(json));
  }

  static String sample() throws IOException {
    return sample(1);
  }

  private static String sample(int format) throws IOException {
    String name = "/catalog-format-" + format + ".json";
    try (InputStream in = CatalogFormatTest.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
