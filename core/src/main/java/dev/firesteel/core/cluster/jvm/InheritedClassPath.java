package dev.firesteel.core.cluster.jvm;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The class path on which a child JVM finds what a class loader of this one finds. */
public final class InheritedClassPath {
  private final NestedJars nestedJars;
  private final Set<String> entries = new LinkedHashSet<>();

  private InheritedClassPath(Path unpackFolder) {
    this.nestedJars = new NestedJars(unpackFolder);
  }

  /**
   * Absolute paths, parents' first. A loader that has no URLs, such as JShell's, adds nothing.
   *
   * @param unpackFolder where to copy jars that lie inside another jar; made only if there are any
   */
  public static List<String> of(@Nullable ClassLoader loader, Path unpackFolder) {
    ClassLoader engineLoader = InheritedClassPath.class.getClassLoader();
    if (!(engineLoader instanceof URLClassLoader)
        && engineLoader != ClassLoader.getSystemClassLoader()) {
      throw cannotInherit("Firesteel's classes come from a " + engineLoader.getClass().getName());
    }
    InheritedClassPath classPath = new InheritedClassPath(unpackFolder);
    classPath.addChain(loader);
    classPath.addChain(engineLoader);
    return List.copyOf(classPath.entries);
  }

  private void addChain(@Nullable ClassLoader loader) {
    if (loader == null) {
      return;
    }
    addChain(loader.getParent());
    if (loader instanceof URLClassLoader withUrls) {
      for (URL url : withUrls.getURLs()) {
        add(url);
      }
    } else if (loader == ClassLoader.getSystemClassLoader()) {
      for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
        entries.add(new File(entry).getAbsolutePath());
      }
    }
  }

  private void add(URL url) {
    try {
      Path path =
          switch (url.getProtocol()) {
            case "file" -> NestedJars.decode(url.getPath());
            case "jar" -> nestedJars.unpack(url);
            default -> throw cannotInherit("the class path has " + url + ", which is no file");
          };
      entries.add(path.toAbsolutePath().toString());
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot unpack " + url + " for executors: " + e, e);
    }
  }

  static IllegalStateException cannotInherit(String problem) {
    return new IllegalStateException(
        "Executors cannot inherit this program's classes: "
            + problem
            + ". Start it with java -cp or spark-submit, or use the master local[*].");
  }
}
