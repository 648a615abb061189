package io.serai.warehouse.jmx;

import javax.management.MBeanNotificationInfo;
import javax.management.Notification;

/** The notifications that beans send. */
enum Alert {
  SCHEMA_CHANGED("serai.schema.changed", "A row was added to repository.schema_change"),
  VIEW_SUSPENDED("serai.view.suspended", "A view was suspended"),
  SOURCE_FAILED("serai.source.failed", "A source has failed, or lost its connection"),
  MEMBER_LEFT("serai.member.left", "A member has left the cluster");

  private final String type;
  private final String description;

  Alert(String type, String description) {
    this.type = type;
    this.description = description;
  }

  String type() {
    return type;
  }

  MBeanNotificationInfo info() {
    return new MBeanNotificationInfo(
        new String[] {type}, Notification.class.getName(), description);
  }
}
