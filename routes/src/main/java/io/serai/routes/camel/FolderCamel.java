package io.serai.routes.camel;

import io.serai.core.error.SeraiException;
import io.serai.routes.database.Drivers;
import io.serai.routes.feed.RouteMeter;
import io.serai.routes.option.Options;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.camel.Endpoint;
import org.apache.camel.StartupSummaryLevel;
import org.apache.camel.component.kafka.KafkaComponent;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.spi.ComponentCustomizer;
import org.apache.camel.spi.Registry;
import org.apache.camel.support.DefaultRegistry;
import org.apache.kafka.clients.CommonClientConfigs;

/**
 * A share in the one Camel context of a data folder, which runs while anyone holds a share. YAML
 * routes, sources and sinks all use it, so {@code direct:} and {@code seda:} lead from one to
 * another.
 */
public final class FolderCamel implements AutoCloseable {
  private static final long STOP_SECONDS = 10;
  private static final String COMPONENTS = "META-INF/services/org/apache/camel/component/";
  private static final Map<Path, Shared> RUNNING = new HashMap<>();

  private final Path folder;
  private final Shared shared;
  private final AtomicBoolean closed = new AtomicBoolean();

  private static final class Shared {
    final DefaultCamelContext context;
    int holders;

    Shared(Path folder) {
      context = newContext(folder, new DefaultRegistry());
      Siblings.trackIn(context);
      RouteMeter.install(context, folder);
      context.start();
    }
  }

  private FolderCamel(Path folder, Shared shared) {
    this.folder = folder;
    this.shared = shared;
  }

  public static FolderCamel open(Path dataFolder) {
    Path folder = dataFolder.toAbsolutePath().normalize();
    synchronized (RUNNING) {
      Shared shared = RUNNING.computeIfAbsent(folder, Shared::new);
      shared.holders++;
      return new FolderCamel(folder, shared);
    }
  }

  /** Hold its monitor while you add routes, so that each holder can tell which are its own. */
  public DefaultCamelContext context() {
    return shared.context;
  }

  /** A context that sees this one's beans and starts no route, to try routes in. Close it. */
  public DefaultCamelContext scratch() {
    seeNewJars();
    DefaultCamelContext scratch = newContext(folder, new DefaultRegistry(context().getRegistry()));
    scratch.setAutoStartup(false);
    return scratch;
  }

  /** Resolves a URI, or says what is wrong with it and shows none of its secrets. */
  public Endpoint endpoint(String uri) {
    String scheme = Uris.scheme(uri);
    seeNewJars();
    // Camel would remember a miss, and not see the jar that comes after the error.
    if (context().hasComponent(scheme) == null
        && context().getApplicationContextClassLoader().getResource(COMPONENTS + scheme) == null) {
      throw Failures.missingComponent(scheme);
    }
    try {
      return context().getEndpoint(uri);
    } catch (RuntimeException | LinkageError failure) {
      // A misspelt name hides that its value is a secret, so no parameter is shown.
      String shown = Uris.redact(uri).split("\\?", 2)[0];
      throw Options.invalid(
          "invalid endpoint %s: %s".formatted(shown, Failures.describe(failure, uri)));
    }
  }

  /** Lets a route's exchanges finish, for a while, and removes it. */
  public void removeRoute(String id) {
    try {
      if (context().getRoute(id) != null) {
        context().getRouteController().stopRoute(id);
        context().removeRoute(id);
      }
      if (context().getRouteDefinition(id) != null) {
        context().removeRouteDefinition(context().getRouteDefinition(id));
      }
    } catch (Exception e) {
      throw SeraiException.from(e);
    }
  }

  @Override
  public void close() {
    synchronized (RUNNING) {
      if (closed.getAndSet(true) || --shared.holders > 0) {
        return;
      }
      RUNNING.remove(folder);
    }
    context().stop();
  }

  private void seeNewJars() {
    context().setApplicationContextClassLoader(Drivers.loader(folder));
  }

  private static DefaultCamelContext newContext(Path folder, Registry registry) {
    registry.bind(
        "kafkaWithoutTelemetry",
        ComponentCustomizer.forType(
            KafkaComponent.class,
            kafka ->
                kafka
                    .getConfiguration()
                    .getAdditionalProperties()
                    .putIfAbsent(CommonClientConfigs.ENABLE_METRICS_PUSH_CONFIG, "false")));
    DefaultCamelContext context = new DefaultCamelContext(registry);
    context.disableJMX();
    context.setApplicationContextClassLoader(Drivers.loader(folder));
    context.setStartupSummaryLevel(StartupSummaryLevel.Off);
    context.setLogMask(true);
    context.getShutdownStrategy().setTimeout(STOP_SECONDS);
    return context;
  }
}
