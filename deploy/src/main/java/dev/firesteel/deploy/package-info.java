/**
 * The cluster managers for {@code spark://} and {@code local-cluster} master URLs, which core finds
 * as services. It may depend on all the packages below it.
 */
package dev.firesteel.deploy;
