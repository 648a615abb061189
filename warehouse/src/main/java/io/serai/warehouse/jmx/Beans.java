package io.serai.warehouse.jmx;

import io.serai.catalog.Catalog;
import io.serai.catalog.Sink;
import io.serai.catalog.Source;
import io.serai.catalog.View;
import io.serai.core.error.SeraiException;
import io.serai.core.route.RunningRoute;
import io.serai.core.route.RunningRoutes;
import io.serai.warehouse.Measurement;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.member.MemberStatus;
import io.serai.warehouse.member.Roster;
import io.serai.warehouse.sink.SinkLink;
import io.serai.warehouse.sink.SinkLinks;
import io.serai.warehouse.source.Link;
import io.serai.warehouse.source.Sources;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.Notification;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the platform's MBean server in step with one warehouse's catalog, routes and members. */
public final class Beans implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Beans.class);

  private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();
  private final Engine engine;
  private final Sources sources;
  private final Roster roster;
  private final Alerts alerts;
  private final Runnable onRoutesChange = this::refresh;
  private final Map<BeanName, DescribedBean> registered = new ConcurrentHashMap<>();
  private final AtomicLong notifications = new AtomicLong();
  private boolean closed;

  Beans(Engine engine, Sources sources) {
    this.engine = engine;
    this.sources = sources;
    this.roster = engine.shared(Roster.class);
    this.alerts = new Alerts(engine, sources, this::send);
  }

  /** Runs an operation. A remote client has none of Serai's classes, so it gets only a message. */
  @SuppressWarnings("UnusedException")
  static <T> T ask(Supplier<T> operation) {
    try {
      return operation.get();
    } catch (SeraiException failure) {
      throw new IllegalStateException(failure.problem().message());
    }
  }

  static void operate(Runnable operation) {
    ask(
        () -> {
          operation.run();
          return true;
        });
  }

  void open() {
    engine.onCatalogChange(this::refresh);
    engine.onCatalogChange(alerts::catalogChanged);
    roster.onChange(
        left -> {
          refresh();
          left.forEach(alerts::memberLeft);
        });
    RunningRoutes.listen(engine.folder(), onRoutesChange);
    refresh();
  }

  /** What all beans show now. */
  public List<Measurement> measure() {
    List<Measurement> all = new ArrayList<>();
    wanted(engine.catalog())
        .forEach(
            (name, bean) ->
                all.add(new Measurement(name.type().word(), name.keys(), name.type().read(bean))));
    return all;
  }

  @Override
  public synchronized void close() {
    closed = true;
    RunningRoutes.stopListening(onRoutesChange);
    alerts.close();
    become(Map.of());
  }

  private synchronized void refresh() {
    try {
      if (!closed) {
        become(wanted(engine.catalog()));
      }
    } catch (SeraiException unreadable) {
      // A route that stops calls this, and must stop even if the warehouse no longer leads.
      LOG.debug("The beans stay as they are", unreadable);
    }
  }

  private Map<BeanName, Object> wanted(Catalog catalog) {
    Map<BeanName, Object> beans = new LinkedHashMap<>();
    beans.put(BeanName.TIMELINE, new TimelineBean(engine));
    for (MemberStatus member : roster.present()) {
      beans.put(BeanName.member(member.name()), new MemberBean(roster, member.name()));
    }
    for (Source source : catalog.sources()) {
      Link link = sources.link(source.id());
      if (link != null) {
        beans.put(BeanName.source(source.name()), new SourceBean(link));
      }
    }
    for (Sink sink : catalog.sinks().all()) {
      SinkLink link = engine.shared(SinkLinks.class).find(sink.id());
      if (link != null) {
        beans.put(BeanName.sink(sink.name()), new SinkBean(link));
      }
    }
    for (View view : catalog.views()) {
      if (view.materialized()) {
        beans.put(BeanName.view(view), new ViewBean(engine, view.id()));
      }
    }
    for (RunningRoute route : RunningRoutes.of(engine.folder())) {
      RouteBean bean = RouteBean.of(route, catalog);
      beans.put(BeanName.route(bean.kind(), bean.owner(), route.id()), bean);
    }
    return beans;
  }

  /**
   * Beans are records, so one that stands for the same thing as before is equal to it, and keeps
   * its listeners. One that cannot be had costs some monitoring, and must not fail a statement.
   */
  private void become(Map<BeanName, Object> wanted) {
    registered.forEach(
        (name, bean) -> {
          if (!bean.getImplementation().equals(wanted.get(name))) {
            registered.remove(name);
            try {
              server.unregisterMBean(bean.name());
            } catch (JMException failure) {
              LOG.warn("Could not unregister {}: {}", bean.name(), failure.toString());
            }
          }
        });
    wanted.forEach(
        (name, bean) -> {
          try {
            if (!registered.containsKey(name)) {
              ObjectName whole = name.in(engine.catalog().shortWarehouseId());
              DescribedBean described = new DescribedBean(name.type(), whole, bean, alerts::begin);
              server.registerMBean(described, whole);
              registered.put(name, described);
            }
          } catch (JMException failure) {
            LOG.warn("Could not register {}: {}", name, failure.toString());
          }
        });
  }

  private void send(
      Alert alert, @Nullable BeanName subject, String message, Map<String, String> details) {
    long number = notifications.incrementAndGet();
    for (BeanName name :
        subject == null ? List.of(BeanName.TIMELINE) : List.of(BeanName.TIMELINE, subject)) {
      DescribedBean bean = registered.get(name);
      if (bean != null) {
        Notification notification = new Notification(alert.type(), bean.name(), number, message);
        notification.setUserData(new HashMap<>(details));
        bean.sendNotification(notification);
      }
    }
  }
}
