<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.serai</groupId>
    <artifactId>serai</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>serai-warehouse</artifactId>
  <description>The embeddable API, statements and JMX beans</description>

  <dependencies>
    <dependency>
      <groupId>io.serai</groupId>
      <artifactId>serai-view-maintenance</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.github.ben-manes.caffeine</groupId>
      <artifactId>caffeine</artifactId>
    </dependency>
    <dependency>
      <groupId>com.ongres.scram</groupId>
      <artifactId>scram-common</artifactId>
    </dependency>
    <dependency>
      <groupId>io.openlineage</groupId>
      <artifactId>openlineage-java</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
