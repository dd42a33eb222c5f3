<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.firesteel</groupId>
    <artifactId>firesteel-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>firesteel-hadoop</artifactId>
  <description>Hadoop's file systems, codecs, InputFormats and OutputFormats.</description>

  <dependencies>
    <dependency>
      <groupId>dev.firesteel</groupId>
      <artifactId>firesteel-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-runtime</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>at.yawk.lz4</groupId>
      <artifactId>lz4-java</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.xerial.snappy</groupId>
      <artifactId>snappy-java</artifactId>
      <version>1.1.10.8</version>
      <scope>runtime</scope>
    </dependency>

    <dependency>
      <groupId>dev.firesteel</groupId>
      <artifactId>firesteel-deploy</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-minicluster</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>ch.qos.reload4j</groupId>
      <artifactId>reload4j</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <configuration>
          <rules>
            <bannedDependencies>
              <includes>
                <include>dev.firesteel:firesteel-common</include>
                <include>dev.firesteel:firesteel-network</include>
                <include>dev.firesteel:firesteel-rpc</include>
                <include>dev.firesteel:firesteel-core</include>
                <include>dev.firesteel:firesteel-monitoring:*:jar:test</include>
                <include>dev.firesteel:firesteel-deploy:*:jar:test</include>
              </includes>
            </bannedDependencies>
          </rules>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
