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

  <artifactId>firesteel-packages</artifactId>
  <description>spark-submit's --packages, through Maven Resolver.</description>

  <properties>
    <mima.version>2.4.36</mima.version>
  </properties>

  <dependencies>
    <dependency>
      <!-- A feature's folder in the distribution gets every dependency that is not provided. -->
      <groupId>dev.firesteel</groupId>
      <artifactId>firesteel-core</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <!-- MIMA sets up Maven Resolver from a user's settings, as Maven itself does. -->
      <groupId>eu.maveniverse.maven.mima</groupId>
      <artifactId>context</artifactId>
      <version>${mima.version}</version>
    </dependency>
    <dependency>
      <groupId>eu.maveniverse.maven.mima.runtime</groupId>
      <artifactId>standalone-static</artifactId>
      <version>${mima.version}</version>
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
              </includes>
            </bannedDependencies>
          </rules>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
