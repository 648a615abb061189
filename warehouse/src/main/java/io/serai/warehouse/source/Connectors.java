package io.serai.warehouse.source;

import io.serai.catalog.Source;
import io.serai.core.error.SqlState;
import io.serai.core.source.Connector;
import io.serai.core.source.SourceSettings;
import io.serai.core.source.SourceType;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.keep.Remote;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Makes a source's connector from its type and its options. */
final class Connectors {
  private static final Map<String, SourceType> TYPES = new TreeMap<>();

  static {
    ServiceLoader.load(SourceType.class, SourceType.class.getClassLoader())
        .forEach(type -> TYPES.put(type.name(), type));
  }

  private Connectors() {}

  static @Nullable SourceType findType(String name) {
    return TYPES.get(name);
  }

  static SourceType type(String name) {
    SourceType type = TYPES.get(name);
    if (type == null) {
      throw SqlState.UNDEFINED_OBJECT
          .error("source type \"" + name + "\" does not exist")
          .hint(
              TYPES.isEmpty()
                  ? "Put serai-routes on the class path."
                  : "The types are: " + String.join(", ", TYPES.keySet()) + ".");
    }
    return type;
  }

  /** Throws if the type is unknown, or an option is wrong. */
  static Connector of(Source source, Engine engine) {
    Connector connector =
        type(source.type())
            .connector(
                new SourceSettings(
                    source.name(),
                    source.identity(),
                    source.token(),
                    SourceOptions.resolve(source.options()),
                    engine.folder(),
                    engine.store().term()));
    Remote.requireSuited(source, connector);
    return connector;
  }

  /** For a stored source, whose environment variables or type may have gone since it was made. */
  static Connector orBroken(Source source, Engine engine) {
    try {
      return of(source, engine);
    } catch (RuntimeException failure) {
      return new BrokenConnector(failure);
    }
  }
}
