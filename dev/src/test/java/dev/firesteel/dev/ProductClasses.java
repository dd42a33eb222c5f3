package dev.firesteel.dev;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;

/** The class files of every module below this one, read once. */
final class ProductClasses {
  static final JavaClasses ALL =
      new ClassFileImporter()
          .withImportOption(location -> !location.contains("/dev/firesteel/dev/"))
          .importPackages("dev.firesteel", "org.apache.spark");

  private ProductClasses() {}
}
