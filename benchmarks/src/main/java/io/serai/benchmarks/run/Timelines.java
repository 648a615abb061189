package io.serai.benchmarks.run;

import com.google.common.collect.Iterables;
import io.serai.warehouse.jmx.TimelineMXBean;
import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.JMX;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** Finds the figures of an embedded warehouse. */
public final class Timelines {
  private Timelines() {}

  /** That of the one warehouse that is open. */
  public static TimelineMXBean only() throws JMException {
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    ObjectName name =
        Iterables.getOnlyElement(server.queryNames(new ObjectName("serai:type=Timeline,*"), null));
    return JMX.newMXBeanProxy(server, name, TimelineMXBean.class);
  }
}
