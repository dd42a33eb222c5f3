package dev.firesteel.core.cluster.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InheritedClassPathTest {
  @TempDir Path folder;

  @Test
  void putsAChildLoadersEntriesAfterItsParents() throws IOException {
    Path classes = Files.createDirectory(folder.resolve("my c++ classes"));
    List<String> parents = InheritedClassPath.of(getClass().getClassLoader(), folder);

    List<String> entries = inherit(classes.toUri().toURL());

    assertThat(entries.subList(0, entries.size() - 1)).isNotEmpty().isEqualTo(parents);
    assertThat(entries).endsWith(classes.toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"file:%s!/%s!/", "nested:%s/!%s!/"})
  void unpacksWhatLiesInsideAnotherJar(String form) throws IOException {
    Path outer = folder.resolve("my app.jar");
    try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(outer))) {
      for (String name : List.of("BOOT-INF/classes/a/Main.class", "BOOT-INF/lib/library.jar")) {
        jar.putNextEntry(new ZipEntry(name));
        jar.write(name.getBytes(UTF_8));
      }
    }
    String location = outer.toUri().getRawPath();

    List<String> entries =
        inherit(
            url("jar", form.formatted(location, "BOOT-INF/classes/")),
            url("jar", form.formatted(location, "BOOT-INF/lib/library.jar")));

    assertThat(Path.of(entries.get(entries.size() - 2), "a", "Main.class"))
        .hasContent("BOOT-INF/classes/a/Main.class");
    assertThat(Path.of(entries.get(entries.size() - 1))).hasContent("BOOT-INF/lib/library.jar");
  }

  @Test
  void refusesEntriesThatAreNoFiles() {
    assertThatThrownBy(() -> inherit(url("vfs", "/app.war/classes/")))
        .hasMessageContainingAll("vfs:/app.war/classes/", "local[*]");
  }

  private List<String> inherit(URL... urls) throws IOException {
    try (URLClassLoader loader = new URLClassLoader(urls, getClass().getClassLoader())) {
      return InheritedClassPath.of(loader, folder.resolve("unpacked"));
    }
  }

  /** A URL with a handler of its own, as such frameworks make them. */
  private static URL url(String protocol, String file) throws IOException {
    URLStreamHandler handler =
        new URLStreamHandler() {
          @Override
          protected URLConnection openConnection(URL url) throws IOException {
            throw new IOException("Only the text of this URL is needed");
          }
        };
    return new URL(protocol, null, -1, file, handler);
  }
}
