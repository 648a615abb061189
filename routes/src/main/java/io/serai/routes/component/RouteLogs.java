package io.serai.routes.component;

import io.serai.core.error.SqlState;
import io.serai.warehouse.RouteLog;
import io.serai.warehouse.Warehouse;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.camel.CamelContext;
import org.apache.camel.model.ModelCamelContext;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.ProcessorDefinitionHelper;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.SendDefinition;
import org.apache.camel.model.ToDynamicDefinition;
import org.jspecify.annotations.Nullable;

/** Enters routes among a warehouse's ETL processes, until it is closed. */
public final class RouteLogs implements AutoCloseable {
  /** The path of any other component may hold a password or a token, as any options may. */
  private static final Set<String> PLAIN_PATHS =
      Set.of("serai", "direct", "seda", "file", "kafka", "timer", "cron", "log", "mock");

  private final Map<String, RouteLog> logs = new ConcurrentHashMap<>();

  /** Does nothing for an exchange that is in no route, or for a route that is there already. */
  public void add(@Nullable String route, CamelContext context, Warehouse warehouse) {
    if (route != null) {
      logs.computeIfAbsent(route, id -> enter(id, context, warehouse));
    }
  }

  void count(@Nullable String route, String relation, Instant start, long rows, SqlState outcome) {
    RouteLog log = route == null ? null : logs.get(route);
    if (log != null) {
      log.count(relation, start, rows, outcome);
    }
  }

  public void remove(String route) {
    RouteLog log = logs.remove(route);
    if (log != null) {
      log.close();
    }
  }

  @Override
  public void close() {
    logs.keySet().forEach(this::remove);
  }

  private static @Nullable RouteLog enter(String id, CamelContext context, Warehouse warehouse) {
    RouteDefinition route =
        context instanceof ModelCamelContext model ? model.getRouteDefinition(id) : null;
    if (route == null) {
      return null;
    }
    List<RouteLog.End> targets = new ArrayList<>();
    for (ProcessorDefinition<?> step :
        ProcessorDefinitionHelper.filterTypeInOutputs(
            route.getOutputs(), ProcessorDefinition.class)) {
      if (step instanceof SendDefinition<?> send) {
        targets.add(end(send.getEndpointUri()));
      } else if (step instanceof ToDynamicDefinition dynamic) {
        targets.add(end(dynamic.getUri()));
      }
    }
    return warehouse.addRoute(id, end(route.getInput().getEndpointUri()), targets);
  }

  private static RouteLog.End end(@Nullable String uri) {
    String[] parts = String.valueOf(uri).split("\\?", 2)[0].split(":(//)?", 2);
    if (parts.length < 2 || !parts[0].matches("[\\w+.-]+")) {
      return new RouteLog.End(false, "dynamic");
    }
    String[] path = parts[1].split(":", 2);
    if (parts[0].equals("serai") && path.length == 2) {
      return new RouteLog.End(true, path[1]);
    }
    boolean isPlain = PLAIN_PATHS.contains(parts[0]) && !parts[1].contains("@");
    return new RouteLog.End(false, isPlain ? parts[0] + ":" + parts[1] : parts[0]);
  }
}
