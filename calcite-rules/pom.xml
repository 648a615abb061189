<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.serai</groupId>
    <artifactId>serai</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>serai-calcite-rules</artifactId>
  <description>PostgreSQL's grammar, types and functions; delta rules and costs</description>

  <dependencies>
    <dependency>
      <groupId>io.serai</groupId>
      <artifactId>serai-repository-schema</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.calcite</groupId>
      <artifactId>calcite-core</artifactId>
    </dependency>
  </dependencies>
</project>
