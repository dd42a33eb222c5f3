package dev.firesteel.core.data.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Settings;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InputListingTest {
  @TempDir Path root;
  private Settings settings = Settings.empty();

  @BeforeEach
  void makeFiles() throws IOException {
    create("d1/b.txt", "d1/a.log", "d1/.a.log.crc", "d1/_SUCCESS", "d1/_temporary/x");
    create("d2/a.log", "e3/c.log");
    Files.createDirectory(root.resolve("nothing"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          d1              | d1/a.log d1/b.txt
          d1/             | d1/a.log d1/b.txt
          d1/*            | d1/a.log d1/b.txt
          d1/../e3        | e3/c.log
          d*              | d1/a.log d1/b.txt d2/a.log
          ??/*.log        | d1/a.log d2/a.log e3/c.log
          */a.log         | d1/a.log d2/a.log
          d[2-9]          | d2/a.log
          [^d]3           | e3/c.log
          [!d]3           | e3/c.log
          {e3,d2,d2}      | d2/a.log e3/c.log
          {d{1,2},x}/a.*  | d1/a.log d2/a.log
          {d1/b.txt,e3/*} | d1/b.txt e3/c.log
          nothing         | ''
          """)
  void findsFilesInNameOrder(String pattern, String expected) throws IOException {
    assertThat(String.join(" ", list(root + "/" + pattern))).isEqualTo(expected);
  }

  @Test
  void aListKeepsItsOrderAndItsRepeats() throws IOException {
    assertThat(list(root + "/e3," + root + "/d{1,2}/a.log,file:" + root + "/e3,"))
        .containsExactly("e3/c.log", "d1/a.log", "d2/a.log", "e3/c.log");
  }

  @Test
  void aListOrAPatternMayBeLongerThanAnyPath() throws IOException {
    assertThat(list(root + "/{" + "absent,".repeat(1000) + "e3}")).containsExactly("e3/c.log");
    assertThat(list(String.join(",", Collections.nCopies(500, root + "/e3")))).hasSize(500);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"q 1", "12:00", "a%20b", "100%", "r[1]", "r[", "{a}", "{", "a\\b", "a?#", "(a+"})
  void oddNamesAreTakenLiterally(String name) throws IOException {
    String file = "odd/" + name + "/" + name;
    create(file, "odd/r1/r1", "odd/a/a");

    assertThat(list(root + "/" + file)).containsExactly(file);
    assertThat(list("file://" + root + "/odd/" + name)).containsExactly(file);
    assertThat(list(root + "/odd/" + name + "/*")).containsExactly(file);
  }

  @Test
  void aNameWithACommaIsOneInputIfItExistsOrIsEscaped() throws IOException {
    create("Smith, J/a.txt");

    assertThat(list(root + "/Smith, J")).containsExactly("Smith, J/a.txt");
    assertThat(list(root + "/Smith\\, J/*.txt")).containsExactly("Smith, J/a.txt");
  }

  @Test
  void aFileNamedLikeAWildcardHidesNoOther() throws IOException {
    create("e3/*");

    assertThat(list(root + "/e3/*")).containsExactly("e3/*", "e3/c.log");
  }

  @Test
  void acceptsRelativePathsAndEachFormOfFileUri() throws IOException {
    Path relative = Path.of("").toAbsolutePath().relativize(root);

    for (String form :
        List.of("" + relative, "file:" + root, "FILE://" + root, "file://localhost" + root)) {
      assertThat(list(form + "/e3")).containsExactly("e3/c.log");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          absent.csv  | Input path does not exist
          e3/c.log/x  | Input path does not exist
          *.tsv       | matches 0 files
          d1/_SUCCESS | hidden
          d1/.*       | hidden
          q%201       | not as %20
          """)
  void saysWhyAnInputIsMissing(String name, String reason) {
    assertThatThrownBy(() -> list(root + "/e3," + root + "/" + name))
        .isInstanceOf(FileNotFoundException.class)
        .hasMessageContainingAll(root + "/" + name, reason);
  }

  @Test
  void skipsOnlyTheMissingInputsOnRequest() throws IOException {
    settings = settings.with("spark.files.ignoreMissingFiles", "true");

    assertThat(list(root + "/absent," + root + "/e3")).containsExactly("e3/c.log");
  }

  @Test
  void refusesANestedFolderAndSuggestsAPattern() {
    assertThatThrownBy(() -> list(root.toString()))
        .isInstanceOf(IOException.class)
        .hasMessageContainingAll(root + "/d1 is a directory", root + "/*");
  }

  @Test
  void followsLinksAndRefusesBrokenOnes() throws IOException {
    Files.createSymbolicLink(root.resolve("e3/link"), root.resolve("d2/a.log"));
    Files.createSymbolicLink(root.resolve("e3/.#lock"), root.resolve("absent"));
    assertThat(list(root + "/e3")).containsExactly("e3/c.log", "e3/link");

    Files.delete(root.resolve("d2/a.log"));
    assertThatThrownBy(() -> list(root + "/e3")).hasMessageContaining("link to nothing");
  }

  @Test
  void aBrokenLinkThatAPatternOnlyPassesIsNoError() throws IOException {
    Files.createSymbolicLink(root.resolve("broken"), root.resolve("absent"));

    assertThat(list(root + "/*/c.log")).containsExactly("e3/c.log");
  }

  @ParameterizedTest
  @CsvSource({"file://data/a.txt, names a host", "'', empty"})
  void refusesPathsThatNameNoLocalFile(String path, String reason) {
    assertThatThrownBy(() -> list(path))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void refusesAPatternThatExplodes() {
    assertThatThrownBy(() -> list(root + "/" + "{a,b}".repeat(30)))
        .hasMessageContaining("100000 alternatives");
  }

  private void create(String... files) throws IOException {
    for (String file : files) {
      TestFiles.write(root.resolve(file), "text");
    }
  }

  private List<String> list(String paths) throws IOException {
    return InputListing.of(new FileSystems(settings), paths).stream()
        .map(file -> file.path().replace("file:" + root + "/", ""))
        .toList();
  }
}
