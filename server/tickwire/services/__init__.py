"""What a game asks of the world outside its room."""

from tickwire.services.admob import AdMob
from tickwire.services.admob_types import (
    AdMobAgeRestriction,
    AdMobBannerPosition,
    AdMobBannerSize,
    AdMobConsentStatus,
    AdMobDebugGeography,
    AdMobFormat,
    AdMobPersonalization,
    AdMobPrecision,
    AdMobRating,
)
from tickwire.services.billing import (
    BillingResponse,
    ProductDetails,
    ProductType,
    PurchaseDetails,
    PurchaseState,
    RecurrenceMode,
    SubscriptionReplacementMode,
)
from tickwire.services.leaderboard import Leaderboard, LeaderboardEntry
from tickwire.services.portal import WebPortal, WebPortalAdType, WebPortalEnvironment
from tickwire.services.purchases import InAppPurchase
from tickwire.services.settings import Settings
from tickwire.services.vendors import GoogleAds, Product, WebPortalType

__all__ = [
    "AdMob",
    "AdMobAgeRestriction",
    "AdMobBannerPosition",
    "AdMobBannerSize",
    "AdMobConsentStatus",
    "AdMobDebugGeography",
    "AdMobFormat",
    "AdMobPersonalization",
    "AdMobPrecision",
    "AdMobRating",
    "BillingResponse",
    "GoogleAds",
    "InAppPurchase",
    "Leaderboard",
    "LeaderboardEntry",
    "Product",
    "ProductDetails",
    "ProductType",
    "PurchaseDetails",
    "PurchaseState",
    "RecurrenceMode",
    "Settings",
    "SubscriptionReplacementMode",
    "WebPortal",
    "WebPortalAdType",
    "WebPortalEnvironment",
    "WebPortalType",
]
