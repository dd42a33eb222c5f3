/**
 * {@code --packages}: libraries from Maven repositories, through Maven Resolver. In the
 * distribution this module is a feature, whose jars no program sees.
 */
package dev.firesteel.packages;
