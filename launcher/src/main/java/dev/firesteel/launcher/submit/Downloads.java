package dev.firesteel.launcher.submit;

import dev.firesteel.common.Folders;
import dev.firesteel.common.Settings;
import dev.firesteel.core.data.io.FileSystems;
import dev.firesteel.core.data.io.HadoopLogin;
import java.io.IOException;
import java.nio.file.Path;

/** Copies of remote jars, for the driver's class path. They go when the JVM ends. */
final class Downloads {
  private Downloads() {}

  /** The path of a copy if the name is remote, and otherwise the name. */
  static String localize(String name, Settings settings) {
    if (!FileSystems.isRemote(name)) {
      return name;
    }
    Path folder =
        Folders.createPrivate(Path.of(System.getProperty("java.io.tmpdir")), "firesteel-submit-");
    Runtime.getRuntime()
        .addShutdownHook(new Thread(() -> Folders.deleteRecursively(folder), "delete-download"));
    try {
      HadoopLogin.perform(settings);
      return new FileSystems(settings).download(name, folder).toString();
    } catch (IOException | IllegalArgumentException e) {
      throw new Refusal("Cannot download " + name + ": " + e.getMessage());
    }
  }
}
