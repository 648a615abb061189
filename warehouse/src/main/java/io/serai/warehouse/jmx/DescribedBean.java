package io.serai.warehouse.jmx;

import io.serai.warehouse.Figure;
import java.util.Locale;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.MBeanNotificationInfo;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.NotificationBroadcasterSupport;
import javax.management.NotificationFilter;
import javax.management.NotificationListener;
import javax.management.ObjectName;
import javax.management.StandardEmitterMBean;

/** A bean as the MBean server holds it: with the words of its annotations, and notifications. */
final class DescribedBean extends StandardEmitterMBean {
  private final BeanType type;
  private final ObjectName name;
  private final Runnable onListener;

  @SuppressWarnings("unchecked") // The constructor checks that the bean has the interface.
  DescribedBean(BeanType type, ObjectName name, Object bean, Runnable onListener) {
    super(
        bean,
        (Class<Object>) type.face(),
        true,
        new NotificationBroadcasterSupport(
            type.alerts().stream().map(Alert::info).toArray(MBeanNotificationInfo[]::new)));
    this.type = type;
    this.name = name;
    this.onListener = onListener;
  }

  ObjectName name() {
    return name;
  }

  @Override
  public void addNotificationListener(
      NotificationListener listener, NotificationFilter filter, Object handback) {
    super.addNotificationListener(listener, filter, handback);
    onListener.run();
  }

  @Override
  protected String getDescription(MBeanInfo info) {
    return type.face().getAnnotation(About.class).value();
  }

  @Override
  protected String getDescription(MBeanAttributeInfo info) {
    Figure figure = type.figure(info.getName());
    String unit = figure.unit().name().toLowerCase(Locale.ROOT).replace('_', ' ');
    return switch (figure.unit()) {
      case WORD, TEXT -> figure.description();
      default -> figure.description() + " (" + unit + ")";
    };
  }

  @Override
  protected String getDescription(MBeanOperationInfo info) {
    return type.operation(info.getName()).value();
  }

  @Override
  protected String getDescription(
      MBeanOperationInfo info, MBeanParameterInfo parameter, int position) {
    return getParameterName(info, parameter, position);
  }

  @Override
  protected String getParameterName(
      MBeanOperationInfo info, MBeanParameterInfo parameter, int position) {
    return type.operation(info.getName()).parameters()[position];
  }
}
