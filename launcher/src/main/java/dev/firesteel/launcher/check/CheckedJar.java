package dev.firesteel.launcher.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.apache.commons.lang3.StringUtils;
import org.objectweb.asm.ClassReader;

/** One of a program's jars, as this JVM would see it. A failure to read it is unchecked. */
final class CheckedJar implements AutoCloseable {
  static final int MAX_CLASS_BYTES = 32 << 20;

  private static final String SPRING_BOOT_CLASSES = "BOOT-INF/classes/";

  final Path path;
  private final JarFile file;
  private final Map<String, JarEntry> classes = new LinkedHashMap<>();

  CheckedJar(Path path) {
    this.path = path;
    try {
      file = new JarFile(path.toFile(), false, ZipFile.OPEN_READ, Runtime.version());
    } catch (IOException e) {
      throw unreadable(e);
    }
    for (JarEntry entry : file.versionedStream().toList()) {
      String name = entry.getName().replace(SPRING_BOOT_CLASSES, "");
      if (name.endsWith(".class")
          && !name.startsWith("META-INF/")
          && !name.endsWith("-info.class")) {
        classes.put(name.substring(0, name.lastIndexOf('.')), entry);
      }
    }
  }

  /** In their internal form. */
  Set<String> classNames() {
    return classes.keySet();
  }

  /** Whether it is one of Spark's own jars, or has one packed into it. */
  boolean holdsSpark() {
    return classes.containsKey("org/apache/spark/SparkContext")
        || file.stream()
            .anyMatch(entry -> entry.getName().startsWith("META-INF/maven/org.apache.spark/"));
  }

  Optional<String> mainClass() {
    return attribute("Main-Class");
  }

  /** Whether its OSGi manifest says that it works without that class's package, or without OSGi. */
  boolean worksWithout(String className) {
    String name = StringUtils.substringBeforeLast(className, "/").replace('/', '.');
    String imports = attribute("Import-Package").orElse("").replaceAll("\"[^\"]*,[^\"]*\"", "");
    return Stream.of(imports.split(",", -1))
        .filter(clause -> clause.strip().startsWith(name + ";") || clause.strip().equals(name))
        .anyMatch(
            clause ->
                name.startsWith("org.osgi.") || clause.matches(".*resolution:=\"?optional.*"));
  }

  private Optional<String> attribute(String name) {
    try {
      Manifest manifest = file.getManifest();
      return Optional.ofNullable(manifest)
          .map(present -> present.getMainAttributes().getValue(name))
          .map(String::strip);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  <T> T read(String className, Function<ClassReader, T> parser) {
    JarEntry entry = Objects.requireNonNull(classes.get(className));
    try {
      return parser.apply(new ClassReader(bytesOf(entry)));
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw unreadable(
          new IOException(entry + " is damaged, or made for too new a Java (" + e + ").", e));
    }
  }

  /** The classes that it offers to a {@link java.util.ServiceLoader}. */
  List<String> providersOf(String service) {
    JarEntry entry = file.getJarEntry("META-INF/services/" + service.replace('/', '.'));
    List<String> providers = new ArrayList<>();
    if (entry != null) {
      for (String line : new String(bytesOf(entry), UTF_8).lines().toList()) {
        providers.add(line.split("#", -1)[0].strip().replace('.', '/'));
      }
    }
    return providers;
  }

  private byte[] bytesOf(JarEntry entry) {
    try (InputStream content = file.getInputStream(entry)) {
      byte[] bytes = content.readNBytes(MAX_CLASS_BYTES);
      if (content.read() >= 0) {
        throw new IOException(entry + " is larger than " + MAX_CLASS_BYTES + " bytes.");
      }
      return bytes;
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private UncheckedIOException unreadable(IOException cause) {
    return new UncheckedIOException(
        "Cannot read " + path + " as a jar: " + cause.getMessage(), cause);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
