"""The enumerations of `AdMob`."""

from enum import IntEnum


class AdMobFormat(IntEnum):
    BANNER = 0
    INTERSTITIAL = 1
    REWARDED = 2
    REWARDED_INTERSTITIAL = 3
    APP_OPEN = 4


class AdMobBannerSize(IntEnum):
    ADAPTIVE = 0
    BANNER = 1
    LARGE_BANNER = 2
    MEDIUM_RECTANGLE = 3
    FULL_BANNER = 4
    LEADERBOARD = 5


class AdMobBannerPosition(IntEnum):
    TOP = 0
    BOTTOM = 1
    TOP_LEFT = 2
    TOP_RIGHT = 3
    BOTTOM_LEFT = 4
    BOTTOM_RIGHT = 5
    CENTER = 6


class AdMobRating(IntEnum):
    UNSPECIFIED = 0
    GENERAL = 1
    PARENTAL_GUIDANCE = 2
    TEEN = 3
    MATURE_AUDIENCE = 4


class AdMobAgeRestriction(IntEnum):
    UNSPECIFIED = 0
    CHILD = 1
    TEEN = 2


class AdMobPersonalization(IntEnum):
    DEFAULT = 0
    ENABLED = 1
    DISABLED = 2


class AdMobConsentStatus(IntEnum):
    UNKNOWN = 0
    REQUIRED = 1
    NOT_REQUIRED = 2
    OBTAINED = 3


class AdMobDebugGeography(IntEnum):
    DISABLED = 0
    EEA = 1
    REGULATED_US_STATE = 2
    OTHER = 3


class AdMobPrecision(IntEnum):
    UNKNOWN = 0
    ESTIMATED = 1
    PUBLISHER_PROVIDED = 2
    PRECISE = 3
