package io.serai.warehouse.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.warehouse.Row;
import io.serai.warehouse.Warehouse;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A warehouse, and a fake database that has sold 10 and 20 and is not a source yet. */
public abstract class SourceTestBase {
  protected final FakeDatabase shop = new FakeDatabase();
  protected Warehouse warehouse;

  @TempDir Path temporary;

  @BeforeEach
  void open() {
    warehouse = Warehouse.open(folder());
    shop.sell(10);
    shop.sell(20);
  }

  @AfterEach
  void close() {
    warehouse.close();
  }

  Path folder() {
    return temporary.resolve("data");
  }

  protected void restart() {
    warehouse.close();
    warehouse = Warehouse.open(folder());
  }

  /** Makes the source {@code shop}, and over it the view {@code revenue}. */
  protected void follow() {
    warehouse.execute(shop.create("shop"));
    warehouse.execute(
        "CREATE MATERIALIZED VIEW revenue AS SELECT sum(amount)::bigint AS total FROM shop.sale");
    assertThat(revenue()).isEqualTo(30);
  }

  protected long revenue() {
    return warehouse.execute("SELECT total FROM revenue").value(Long.class);
  }

  protected long syncedRevenue() {
    warehouse.execute("SYNC");
    return revenue();
  }

  List<Row> sources() {
    return warehouse.execute("SHOW SOURCES").rows();
  }

  protected Problem refusal(String sql, SqlState state) {
    SeraiException error = catchThrowableOfType(SeraiException.class, () -> warehouse.execute(sql));
    assertThat(error).as(sql).isNotNull();
    assertThat(error.state()).as(error.getMessage()).isEqualTo(state);
    return error.problem();
  }
}
