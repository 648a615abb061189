package io.serai.warehouse.jmx;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.serai.core.error.SqlState;
import io.serai.warehouse.session.EmbeddedWarehouse;
import io.serai.warehouse.source.SourceTestBase;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import javax.management.JMException;
import javax.management.JMX;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanFeatureInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BeansTest extends SourceTestBase {
  private static final String TIMELINE = "type=Timeline";
  private static final String MEMBER = "type=Member,name=local";
  private static final String SOURCE = "type=Source,name=shop";
  private static final String VIEW = "type=View,schema=public,name=revenue";

  private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();
  private String start;

  @BeforeEach
  void findWarehouse() {
    follow();
    String id = ((EmbeddedWarehouse) warehouse).engine().catalog().shortWarehouseId();
    start = "serai:warehouse=" + id + ",";
  }

  @Test
  void theNamesAreThoseThatMonitorsRelyOn() throws JMException {
    assertThat(names()).containsExactlyInAnyOrder(TIMELINE, MEMBER, SOURCE, VIEW);
    assertThat(features(TIMELINE))
        .isEqualTo(
            "CheckpointCount CommitGroupCount CompactionCount Error LagMillis MaintenanceNanos QueueDepth QueuedBytes RejectedRows State TimestampMicros"
                + " TransactionCount TransactionsPerSecond checkpoint pause registerView resume");
    assertThat(features(SOURCE))
        .isEqualTo(
            "ChangeCount ChangesPerSecond Error LagMillis QueueDepth RejectedRows RetainedWalBytes State"
                + " TransactionCount TransactionsPerSecond Type pause resume");
    assertThat(features(VIEW))
        .isEqualTo(
            "ChangeCount ChangesPerSecond Error FrontierMicros KeptBytes LagMillis RefillCount RowCount SourceQueryCount State StateBytes"
                + " pause resume verify");
  }

  @Test
  void beansFollowTheCatalog() throws JMException {
    warehouse.execute("ALTER SOURCE shop RENAME TO store");
    warehouse.execute("ALTER MATERIALIZED VIEW revenue RENAME TO \"a,b=*\"");
    assertThat(names())
        .containsExactlyInAnyOrder(
            TIMELINE, MEMBER, "type=Source,name=store", "type=View,schema=public,name=\"a,b=\\*\"");
    warehouse.execute("DROP SOURCE store CASCADE");
    assertThat(names()).containsExactlyInAnyOrder(TIMELINE, MEMBER);
    warehouse.close();
    assertThat(names()).isEmpty();
  }

  @Test
  void aSourceIsCountedPausedAndResumed() throws JMException {
    SourceMXBean source = bean(SOURCE, SourceMXBean.class);
    source.pause();
    shop.sell(5);
    assertThat(source.getState()).isEqualTo("paused");
    assertThat(revenue()).isEqualTo(30);
    source.resume();
    assertThat(syncedRevenue()).isEqualTo(35);
    assertThat(source.getTransactionCount()).isEqualTo(2);
    assertThat(source.getChangeCount()).isEqualTo(3);
    assertThat(source.getRetainedWalBytes()).isEqualTo(4096);
    shop.goDown();
    assertThat(source.getError()).isEqualTo("connection refused");
    assertThat(source.getRetainedWalBytes()).isEqualTo(-1);
  }

  @Test
  void aPausedTimelineQueuesChangesAndLagGrows() throws JMException {
    TimelineMXBean timeline = bean(TIMELINE, TimelineMXBean.class);
    SourceMXBean source = bean(SOURCE, SourceMXBean.class);
    // Statistics have commits of their own.
    warehouse.execute("ALTER SYSTEM SET query_statistics = off; SYNC");
    timeline.pause();
    shop.sell(1);
    shop.sell(2);
    assertThat(timeline.getState()).isEqualTo("paused");
    assertThat(timeline.getQueueDepth()).isEqualTo(2);
    assertThat(timeline.getQueuedBytes()).isPositive();
    assertThat(source.getQueueDepth()).isEqualTo(2);
    await().until(() -> timeline.getLagMillis() > 0 && source.getLagMillis() > 0);
    assertThat(revenue()).isEqualTo(30);

    long groups = timeline.getCommitGroupCount();
    AtomicLong afterSales = new AtomicLong();
    CompletableFuture<Long> counted =
        ((EmbeddedWarehouse) warehouse)
            .engine()
            .maintainer()
            .submit(changes -> afterSales.set(timeline.getCommitGroupCount()));
    timeline.resume();
    counted.join();
    assertThat(syncedRevenue()).isEqualTo(33);
    assertThat(afterSales).hasValue(groups + 1);
    assertThat(source.getQueueDepth()).isZero();
  }

  @Test
  void aPausedTimelineDoesNotStopTheWarehouseFromClosing() throws JMException {
    TimelineMXBean timeline = bean(TIMELINE, TimelineMXBean.class);
    timeline.pause();
    shop.sell(5);
    CompletableFuture<Void> waiting =
        CompletableFuture.runAsync(() -> warehouse.execute("ALTER SOURCE shop PAUSE"));
    await().until(() -> timeline.getQueueDepth() == 2);
    restart();
    assertThat(waiting.exceptionally(terminated -> null)).succeedsWithin(Duration.ofMinutes(1));
    assertThat(revenue()).isEqualTo(35);
  }

  @Test
  void aViewIsMeasuredPausedAndResumed() throws JMException {
    ViewMXBean view = bean(VIEW, ViewMXBean.class);
    assertThat(view.getState()).isEqualTo("current");
    assertThat(view.getRowCount()).isEqualTo(1);
    assertThat(view.getStateBytes()).isPositive();
    view.pause();
    shop.sell(5);
    warehouse.execute("SYNC");
    assertThat(view.getState()).isEqualTo("paused");
    assertThat(view.getFrontierMicros())
        .isLessThan(bean(TIMELINE, TimelineMXBean.class).getTimestampMicros());
    refusal("SELECT * FROM revenue", SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE);
    view.resume();
    assertThat(revenue()).isEqualTo(35);
    assertThat(view.getLagMillis()).isZero();
  }

  @Test
  void aSingleNodeCountsOnceTheStateThatViewsShare() throws JMException {
    String query = "SELECT k, max(n) FROM t GROUP BY k";
    warehouse.execute("DROP MATERIALIZED VIEW revenue");
    warehouse.execute("CREATE TABLE t AS SELECT n, n % 7 AS k FROM generate_series(1, 1000) n");
    MemberMXBean member = bean(MEMBER, MemberMXBean.class);
    assertThat(member.getStateBytes()).isZero();
    long apart = 0;
    for (String name : List.of("a", "b")) {
      warehouse.execute("CREATE MATERIALIZED VIEW " + name + " AS " + query);
      warehouse.execute("TABLE " + name);
      apart += bean("type=View,schema=public,name=" + name, ViewMXBean.class).getStateBytes();
    }
    assertThat(member.getStateBytes()).isPositive().isLessThan(apart);
  }

  private List<String> names() throws JMException {
    return server.queryNames(new ObjectName(start + "*"), null).stream()
        .map(name -> name.toString().substring(start.length()))
        .toList();
  }

  /** Its attributes, each of which is also read, and its operations. */
  private String features(String bean) throws JMException {
    ObjectName name = new ObjectName(start + bean);
    List<MBeanFeatureInfo> features = new ArrayList<>();
    for (MBeanAttributeInfo attribute : server.getMBeanInfo(name).getAttributes()) {
      server.getAttribute(name, attribute.getName());
      features.add(attribute);
    }
    features.addAll(List.of(server.getMBeanInfo(name).getOperations()));
    return features.stream().map(MBeanFeatureInfo::getName).sorted().collect(joining(" "));
  }

  private <T> T bean(String name, Class<T> type) throws JMException {
    return JMX.newMXBeanProxy(server, new ObjectName(start + name), type);
  }
}
