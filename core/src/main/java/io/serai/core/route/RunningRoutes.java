package io.serai.core.route;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The routes that run in this process, by data folder. That is all that a connector knows of its
 * warehouse.
 */
public final class RunningRoutes {
  private static final Map<RunningRoute, Path> ROUTES = new ConcurrentHashMap<>();
  private static final Map<Runnable, Path> LISTENERS = new ConcurrentHashMap<>();

  private RunningRoutes() {}

  public static void add(Path folder, RunningRoute route) {
    ROUTES.put(route, plain(folder));
    within(folder, LISTENERS).forEach(Runnable::run);
  }

  public static void remove(RunningRoute route) {
    Path folder = ROUTES.remove(route);
    if (folder != null) {
      within(folder, LISTENERS).forEach(Runnable::run);
    }
  }

  public static List<RunningRoute> of(Path folder) {
    return within(folder, ROUTES);
  }

  /** Has a listener told whenever a route of the folder comes or goes. */
  public static void listen(Path folder, Runnable listener) {
    LISTENERS.put(listener, plain(folder));
  }

  public static void stopListening(Runnable listener) {
    LISTENERS.remove(listener);
  }

  private static <T> List<T> within(Path folder, Map<T, Path> all) {
    Path sought = plain(folder);
    return all.keySet().stream().filter(it -> sought.equals(all.get(it))).toList();
  }

  private static Path plain(Path folder) {
    return folder.toAbsolutePath().normalize();
  }
}
