package io.serai.warehouse.source;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.error.Problem;
import io.serai.core.error.SqlState;
import io.serai.warehouse.Result;
import io.serai.warehouse.Row;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SourceStatementsTest extends SourceTestBase {
  @Test
  void aViewFollowsItsSource() {
    follow();
    shop.sell(5);
    assertThat(syncedRevenue()).isEqualTo(35);
    Row source = sources().get(0);
    assertThat(source.toMap())
        .containsEntry("name", "shop")
        .containsEntry("type", "fake")
        .containsEntry("state", "running")
        .containsEntry("retained_wal_bytes", 4096L)
        .containsEntry("error", null);
    assertThat(source.get("last_commit")).isNotNull();
  }

  @Test
  void createPassesOnTheConnectorsNotices() {
    Result created = warehouse.execute(shop.create("shop"));
    assertThat(created.tag()).hasToString("CREATE SOURCE");
    assertThat(created.notices()).containsExactly(Problem.notice("the fake keeps its whole log"));
    assertThat(shop.installed).singleElement().asString().matches("[a-z0-9_]{10,45}");
  }

  @Test
  void itsTablesCanBeReadInTheMessageThatCreatesIt() {
    assertThat(warehouse.execute(shop.create("shop") + "; SELECT * FROM shop.sale").count())
        .isEqualTo(2);
  }

  @Test
  void aFailedCreateLeavesNothing() {
    refusal(shop.create("shop").replace("s3cr", "wrong"), SqlState.INVALID_PASSWORD);
    refusal(shop.create("public"), SqlState.DUPLICATE_SCHEMA);
    refusal(shop.create("repository"), SqlState.RESERVED_NAME);
    refusal("BEGIN; " + shop.create("shop"), SqlState.ACTIVE_SQL_TRANSACTION);
    assertThat(refusal("CREATE SOURCE shop TYPE oracle", SqlState.UNDEFINED_OBJECT).hint())
        .contains("fake");
    shop.tables = List.of(FakeDatabase.SALE, FakeDatabase.SALE);
    refusal(shop.create("shop"), SqlState.DUPLICATE_TABLE);

    assertThat(sources()).isEmpty();
    assertThat(shop.installed).isEmpty();
    assertThat(warehouse.execute("SHOW SCHEMAS").rows())
        .extracting(row -> row.get(0))
        .containsExactly("public");
  }

  @Test
  void aNameIsTakenOnce() {
    follow();
    refusal(shop.create("shop"), SqlState.DUPLICATE_SCHEMA);
    assertThat(warehouse.execute(shop.create("IF NOT EXISTS shop")).notices()).hasSize(1);
    assertThat(shop.installed).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ALTER SOURCE gone PAUSE",
        "ALTER SOURCE gone RESUME",
        "ALTER SOURCE gone SET (host = 'h')",
        "ALTER SOURCE gone RELOAD TABLE sale",
        "ALTER SOURCE gone RENAME TO other",
        "DROP SOURCE gone",
        "SHOW CREATE SOURCE gone",
        "SYNC gone"
      })
  void anUnknownSourceIsNamed(String sql) {
    assertThat(refusal(sql, SqlState.UNDEFINED_OBJECT).message())
        .isEqualTo("source \"gone\" does not exist");
  }

  @Test
  void secretsAreNeverShown() {
    follow();
    assertThat(definition())
        .isEqualTo(
            "CREATE SOURCE shop TYPE fake WITH (host = '%s', password = '********')", shop.host);
    assertThat(sources().toString()).doesNotContain("s3cr");
  }

  @Test
  void anOptionCanComeFromTheEnvironment() {
    follow();
    shop.password = System.getenv("PATH");
    warehouse.execute("ALTER SOURCE shop SET (password = '{{env:PATH}}')");
    assertThat(definition()).contains("password = '{{env:PATH}}'");
    Problem unset =
        refusal(
            "ALTER SOURCE shop SET (password = '{{env:SERAI_NOT_SET}}')",
            SqlState.INVALID_PARAMETER_VALUE);
    assertThat(unset.message()).contains("SERAI_NOT_SET");
  }

  @Test
  void setChangesNothingUnlessItReachesTheSameSource() {
    follow();
    String before = definition();
    refusal("ALTER SOURCE shop SET (password = 'wrong')", SqlState.INVALID_PASSWORD);
    refusal(
        "ALTER SOURCE shop SET (host = '" + new FakeDatabase().host + "')",
        SqlState.INVALID_PARAMETER_VALUE);
    assertThat(
            refusal("ALTER SOURCE shop SET (tables = 'x')", SqlState.INVALID_PARAMETER_VALUE)
                .hint())
        .isEqualTo("These can: archive_retention, host, keep, password.");
    assertThat(definition()).isEqualTo(before);

    shop.password = "new";
    warehouse.execute("ALTER SOURCE shop SET (password = 'new')");
    shop.sell(5);
    assertThat(syncedRevenue()).isEqualTo(35);
  }

  @Test
  void reloadAppliesTheDifference() {
    follow();
    shop.sellUnlogged(7);
    warehouse.execute("ALTER SOURCE shop RELOAD TABLE sale");
    assertThat(revenue()).isEqualTo(37);
    warehouse.execute("ALTER SOURCE shop RELOAD TABLE shop.sale");
    assertThat(revenue()).isEqualTo(37);
    refusal("ALTER SOURCE shop RELOAD TABLE public.sale", SqlState.UNDEFINED_TABLE);
  }

  @Test
  void viewsFollowARename() {
    follow();
    refusal("ALTER SOURCE shop RENAME TO public", SqlState.DUPLICATE_SCHEMA);
    warehouse.execute("ALTER SOURCE shop RENAME TO store");
    shop.sell(5);
    assertThat(syncedRevenue()).isEqualTo(35);
    restart();
    assertThat(revenue()).isEqualTo(35);
    assertThat(warehouse.execute("SELECT count(*) FROM store.sale").value(Long.class)).isEqualTo(3);
  }

  @Test
  void dropNeedsCascadeForViews() {
    follow();
    refusal("DROP SOURCE shop", SqlState.DEPENDENT_OBJECTS_STILL_EXIST);
    shop.sell(5);
    assertThat(syncedRevenue()).isEqualTo(35);

    assertThat(warehouse.execute("DROP SOURCE shop CASCADE").notices())
        .containsExactly(Problem.notice("drop cascades to materialized view public.revenue"));
    assertThat(shop.installed).isEmpty();
    assertThat(shop.follower()).isNull();
    assertThat(sources()).isEmpty();
    refusal("SELECT * FROM revenue", SqlState.UNDEFINED_TABLE);
    assertThat(warehouse.execute("DROP SOURCE IF EXISTS shop").notices()).hasSize(1);
  }

  @Test
  void syncInAMessageIsSeenByItsLaterStatements() {
    follow();
    shop.sell(5);
    assertThat(warehouse.execute("SELECT 1; SYNC shop; SELECT * FROM revenue").value(Long.class))
        .isEqualTo(35);
  }

  @Test
  void aPathwayLeadsFromIdsToNames() {
    follow();
    assertThat(warehouse.execute("SHOW PATHWAY shop").rows())
        .extracting(row -> row.get("step"))
        .containsExactly("renameAtt(<<#2, #1>>, <<#2, amount>>)", "renameRel(<<#2>>, <<sale>>)");
  }

  private String definition() {
    return warehouse
        .execute("SHOW CREATE SOURCE shop")
        .rows()
        .get(0)
        .get("definition", String.class);
  }
}
