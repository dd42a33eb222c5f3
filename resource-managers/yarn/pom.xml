<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.firesteel</groupId>
    <artifactId>firesteel-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>firesteel-yarn</artifactId>
  <description>Runs applications on Hadoop's YARN.</description>

  <dependencies>
    <dependency>
      <groupId>dev.firesteel</groupId>
      <artifactId>firesteel-monitoring</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.firesteel</groupId>
      <artifactId>firesteel-hadoop</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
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
                <include>dev.firesteel:firesteel-monitoring</include>
                <include>dev.firesteel:firesteel-hadoop</include>
              </includes>
            </bannedDependencies>
          </rules>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
