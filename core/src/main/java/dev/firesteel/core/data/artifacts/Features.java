package dev.firesteel.core.data.artifacts;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/**
 * Finds services whose jars are kept off the class path.
 *
 * <p>The distribution has a folder for each such module, {@code features/NAME} beside {@code jars},
 * with the module's jar and its libraries. They get a class loader of their own, in which they come
 * before the class path. So a program neither sees them nor pays for them, and its libraries cannot
 * break them. A program that embeds the engine depends on the module instead.
 */
public final class Features {
  private Features() {}

  /**
   * The providers on the class path, and then the features'. No feature is opened until the former
   * have run out. The context class loader is left as it is.
   */
  public static <S> Iterable<S> providers(Class<S> service) {
    return () ->
        new Iterator<S>() {
          private Iterator<S> rest =
              ServiceLoader.load(service, service.getClassLoader()).iterator();
          private boolean areFeaturesOpen;

          @Override
          public boolean hasNext() {
            if (!rest.hasNext() && !areFeaturesOpen) {
              areFeaturesOpen = true;
              rest = inFeatures(service).iterator();
            }
            return rest.hasNext();
          }

          @Override
          public S next() {
            if (!hasNext()) {
              throw new NoSuchElementException();
            }
            return rest.next();
          }
        };
  }

  private static <S> List<S> inFeatures(Class<S> service) {
    return features().stream()
        .map(Features::list)
        .filter(jars -> jars.stream().anyMatch(jar -> provides(jar, service)))
        .flatMap(jars -> load(service, jars))
        .toList();
  }

  private static <S> Stream<S> load(Class<S> service, List<Path> jars) {
    UserClassLoader loader = new UserClassLoader(service.getClassLoader(), true);
    jars.forEach(loader::add);
    return ServiceLoader.load(service, loader).stream()
        .filter(provider -> provider.type().getClassLoader() == loader)
        .map(ServiceLoader.Provider::get);
  }

  private static boolean provides(Path jar, Class<?> service) {
    if (!jar.getFileName().toString().startsWith("firesteel-")) {
      return false;
    }
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return zip.getEntry("META-INF/services/" + service.getName()) != null;
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read " + jar + ": " + e.getMessage(), e);
    }
  }

  /** None unless this class comes from a distribution. */
  private static List<Path> features() {
    CodeSource source = Features.class.getProtectionDomain().getCodeSource();
    if (source == null || !source.getLocation().toString().matches("file:.*/jars/[^/]+\\.jar")) {
      return List.of();
    }
    try {
      return list(Path.of(source.getLocation().toURI().resolve("../features")));
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  private static List<Path> list(Path folder) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot list " + folder + ": " + e.getMessage(), e);
    }
  }
}
