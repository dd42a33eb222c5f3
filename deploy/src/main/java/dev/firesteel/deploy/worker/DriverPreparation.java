package dev.firesteel.deploy.worker;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.data.artifacts.PackageResolver;
import dev.firesteel.core.data.io.FileSystems;
import dev.firesteel.core.data.memory.ScratchSpace;
import dev.firesteel.core.env.CustomResources;
import dev.firesteel.deploy.daemon.MasterAddresses;
import dev.firesteel.deploy.protocol.DriverSettings;
import dev.firesteel.deploy.protocol.DriverSpec;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;

/** Fetches what a cluster-mode driver needs, and fits its settings to this Worker. */
record DriverPreparation(DriverSpec spec, Path folder, ScratchSpace scratch) {
  private static final String JARS = "spark.jars";

  /** In the result, {@code spark.jars} names local files, with the program's own jar first. */
  Map<String, String> settings(String host, MasterAddresses masters, Settings workers)
      throws IOException {
    Map<String, String> settings = new TreeMap<>(spec.description().settings());
    settings.put(JARS, localJars(Settings.of(settings)));
    settings.putIfAbsent("spark.app.name", spec.description().mainClass());
    settings.putIfAbsent("spark.ui.enabled", "true");
    settings.put("spark.submit.deployMode", "cluster");
    settings.put(DriverSettings.ID.key(), spec.id().ownerId());
    // What the submitter gave may be a REST port, one Master of several, or its own host.
    settings.put("spark.master", masters.toString());
    settings.put("spark.driver.host", host);
    settings.remove("spark.driver.bindAddress");
    // The driver has to connect as this host does.
    settings.put(
        SecurityManager.AUTHENTICATE.key(), workers.get(SecurityManager.AUTHENTICATE).toString());
    workers
        .withPrefix("spark.ssl.")
        .forEach((key, value) -> settings.put("spark.ssl." + key, value));
    if (!spec.resources().addresses().isEmpty()) {
      settings.put(CustomResources.DRIVER_FILE.key(), writeResourcesFile().toString());
    }
    return settings;
  }

  private String localJars(Settings submitted) throws IOException {
    String own = spec.description().jar();
    FileSystems files = new FileSystems(submitted);
    Path fetched = fetch(own, files);
    Path copy =
        Files.copy(
            fetched, folder.resolve(fetched.getFileName()), StandardCopyOption.REPLACE_EXISTING);
    StringJoiner jars = new StringJoiner(",").add(listItem(copy));
    for (String jar : submitted.get(Setting.list(JARS))) {
      if (!jar.equals(own)) {
        Path other = fetch(jar, files);
        if (!other.equals(fetched)) {
          jars.add(listItem(other));
        }
      }
    }
    PackageResolver.jarsFor(submitted).forEach(jar -> jars.add(listItem(jar)));
    return jars.toString();
  }

  private static String listItem(Path file) {
    return file.toUri().toString().replace(",", "%2C");
  }

  private Path fetch(String jar, FileSystems files) throws IOException {
    if (FileSystems.isRemote(jar)) {
      return files.download(jar, scratch.newFolder("jar"));
    }
    boolean uri = jar.startsWith("file:") || jar.startsWith("local:");
    Path file = Path.of(uri ? URI.create(jar.replace(" ", "%20")).getPath() : jar).toAbsolutePath();
    if (!Files.isRegularFile(file)) {
      throw new FileNotFoundException(
          file
              + " is not on this Worker's host. Put the jar at that path on every Worker, or name it by a URL.");
    }
    return file;
  }

  private Path writeResourcesFile() throws IOException {
    List<Object> resources = new ArrayList<>();
    spec.resources()
        .addresses()
        .forEach(
            (name, addresses) ->
                resources.add(
                    Map.of(
                        "id",
                        Map.of("componentName", "spark.driver", "resourceName", name),
                        "addresses",
                        addresses)));
    Path file = scratch.newFile("resources");
    new ObjectMapper().writeValue(file.toFile(), resources);
    return file;
  }
}
