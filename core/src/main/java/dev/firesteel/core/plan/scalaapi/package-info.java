/**
 * Turns Scala's functions, collections, orderings and class tags into what {@code operations}
 * takes, and results back. May use that package and those below it.
 *
 * <p>Its methods take and return exactly the types of the API's signatures. To verify a wider
 * assignment in an API class, the JVM would load Scala's collections for Java programs too.
 */
package dev.firesteel.core.plan.scalaapi;
