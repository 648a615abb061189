package io.serai.routes.yaml;

import com.google.common.base.Throwables;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.routes.camel.Failures;
import io.serai.routes.camel.FolderCamel;
import io.serai.routes.component.RouteLogs;
import io.serai.routes.component.SeraiComponent;
import io.serai.warehouse.Warehouse;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.camel.CamelContext;
import org.apache.camel.NoSuchEndpointException;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.model.RouteConfigurationDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.RouteTemplateDefinition;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** Adds the routes of a file to the data folder's Camel, all or none, and removes them. */
final class Deployer implements AutoCloseable {
  private final Warehouse warehouse;
  private final Path dataFolder;
  private final LastFailures failures = new LastFailures();
  private final RouteLogs logs = new RouteLogs();
  private @Nullable FolderCamel camel;

  Deployer(Warehouse warehouse, Path dataFolder) {
    this.warehouse = warehouse;
    this.dataFolder = dataFolder;
  }

  /** Builds the routes aside, which finds all faults but those of starting a consumer. */
  void check(String name, byte[] text, @Nullable Deployment replaced) {
    try (DefaultCamelContext scratch = camel().scratch()) {
      DefaultCamelContext live = camel().context();
      bindWarehouse(scratch);
      List<RouteTemplateDefinition> own = replaced == null ? List.of() : replaced.templates();
      scratch.addRouteTemplateDefinitions(without(live.getRouteTemplateDefinitions(), own));
      load(scratch, name, text);
      checkIsList(text);
      scratch.start();
      for (RouteDefinition route : scratch.getRouteDefinitions()) {
        boolean isOwn = replaced != null && replaced.routeIds().contains(route.getId());
        if (route.hasCustomIdAssigned() && !isOwn && live.getRoute(route.getId()) != null) {
          throw SqlState.DUPLICATE_OBJECT.error(
              "another file has a route with the id \"" + route.getId() + '"');
        }
      }
    } catch (Exception | LinkageError | StackOverflowError failure) {
      throw explain(failure);
    }
  }

  Deployment add(String name, byte[] text) {
    DefaultCamelContext live = camel().context();
    synchronized (live) {
      Deployment before = everything(text);
      try {
        load(live, name, text);
        Deployment added = addedSince(before);
        added.routeIds().forEach(id -> logs.add(id, live, warehouse));
        return added;
      } catch (Exception | LinkageError failure) {
        remove(addedSince(before));
        throw explain(failure);
      }
    }
  }

  void remove(Deployment deployment) {
    deployment.routeIds().forEach(camel()::removeRoute);
    deployment.routeIds().forEach(logs::remove);
    try {
      for (RouteConfigurationDefinition configuration : deployment.configurations()) {
        camel().context().removeRouteConfiguration(configuration);
      }
      camel().context().removeRouteTemplateDefinitions(deployment.templates());
    } catch (Exception failure) {
      throw explain(failure);
    }
  }

  Optional<String> lastFailure(List<String> routeIds) {
    return failures.ofAny(routeIds);
  }

  @Override
  public void close() {
    logs.close();
    if (camel != null) {
      camel.close();
    }
  }

  private FolderCamel camel() {
    if (camel == null) {
      camel = FolderCamel.open(dataFolder);
      bindWarehouse(camel.context());
      synchronized (camel.context()) {
        camel.context().addRoutePolicyFactory((context, id, definition) -> failures);
      }
    }
    return camel;
  }

  private void bindWarehouse(CamelContext context) {
    if (context.getComponent("serai") instanceof SeraiComponent component) {
      component.setWarehouse(warehouse);
    }
  }

  private Deployment everything(byte[] text) {
    DefaultCamelContext live = camel().context();
    return new Deployment(
        text,
        live.getRouteDefinitions().stream()
            .map(RouteDefinition::getId)
            .filter(Objects::nonNull)
            .toList(),
        List.copyOf(live.getRouteConfigurationDefinitions()),
        List.copyOf(live.getRouteTemplateDefinitions()));
  }

  private Deployment addedSince(Deployment before) {
    Deployment now = everything(before.text());
    return new Deployment(
        now.text(),
        without(now.routeIds(), before.routeIds()),
        without(now.configurations(), before.configurations()),
        without(now.templates(), before.templates()));
  }

  private static <T> List<T> without(List<T> all, List<T> some) {
    return all.stream().filter(it -> !some.contains(it)).toList();
  }

  /** Camel passes over any other file, as when a dash is forgotten, and deploys no route. */
  private static void checkIsList(byte[] text) {
    Optional<Node> top =
        new Compose(LoadSettings.builder().build())
            .composeInputStream(new ByteArrayInputStream(text));
    if (top.isPresent() && !(top.get() instanceof SequenceNode)) {
      throw SqlState.INVALID_OBJECT_DEFINITION.error(
          "the file is not a list: begin each route with \"- route:\" or \"- from:\"");
    }
  }

  /** Camel knows the language by the ending {@code .yaml} alone. */
  private static void load(CamelContext context, String name, byte[] text) throws Exception {
    String location = name.replaceAll("(?i)\\.ya?ml$", "").replace('.', '-') + ".yaml";
    PluginHelper.getRoutesLoader(context).loadRoutes(ResourceHelper.fromBytes(location, text));
  }

  /** The parser's own message quotes the line, which may hold a password. */
  private static SeraiException explain(Throwable failure) {
    Throwable cause = Throwables.getRootCause(failure);
    String message = Failures.describe(failure);
    if (cause instanceof MarkedYamlEngineException yaml) {
      message =
          yaml.getProblemMark().map(mark -> "line " + (mark.getLine() + 1) + ": ").orElse("")
              + yaml.getProblem();
    } else if (cause instanceof NoSuchEndpointException missing) {
      SeraiException error = Failures.missingComponent(missing.getUri().split(":", 2)[0]);
      message = error.getMessage() + ". " + error.problem().hint();
    }
    return SqlState.INVALID_OBJECT_DEFINITION.error(message);
  }
}
