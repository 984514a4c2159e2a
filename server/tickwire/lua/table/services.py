"""Doriax's three services. Each call acts for the current player."""

from tickwire import services
from tickwire.lua.conventions import NO_EFFECT
from tickwire.lua.rows import Class, Constant, Enum, Method, Property, Row, Signal, Static
from tickwire.services import AdMob, ProductDetails, PurchaseDetails, WebPortal

_ENUMS = """AdMobAgeRestriction AdMobBannerPosition AdMobBannerSize AdMobConsentStatus
    AdMobDebugGeography AdMobFormat AdMobPersonalization AdMobPrecision AdMobRating BillingResponse
    ProductType PurchaseState RecurrenceMode SubscriptionReplacementMode WebPortalAdType
    WebPortalEnvironment WebPortalType"""
_LACKING = "Reports `errorNotAvailable`."
_NEVER = "Never fires in a browser."
_OUTCOME = "response: BillingResponse, message: string"


def _full_screen(kind: str, doc: str = "") -> list[Row]:
    return [
        Method(f"load{kind}Ad(adUnitId: string?)", doc=doc),
        Method(f"is{kind}AdLoaded(): boolean"),
        Method(f"show{kind}Ad()"),
    ]


def _fields(signatures: str) -> list[Row]:
    return [Property(each.strip(), readonly=True) for each in signatures.split(",")]


def _save(portal: WebPortal, data: bytes) -> None:
    """Bytes that are not UTF-8 must fail the save, and not be stored altered."""
    portal.save_data(data.decode(errors="surrogateescape"))


_ADMOB = [
    Constant("errorNotAvailable", AdMob.ERROR_NOT_AVAILABLE),
    Constant("errorNotLoaded", AdMob.ERROR_NOT_LOADED),
    Constant("errorNoFill", AdMob.ERROR_NO_FILL),
    Method("initialize()"),
    Method("isInitialized(): boolean"),
    Property("ageRestriction: AdMobAgeRestriction"),
    Property("personalization: AdMobPersonalization"),
    Property("maxAdContentRating: AdMobRating", doc=NO_EFFECT),
    Property("testDeviceIds: string[]", doc=NO_EFFECT),
    Method("setServerSideVerificationOptions(userId: string, customData: string?)", doc=NO_EFFECT),
    Method("setAppVolume(volume: number)"),
    Method("setAppMuted(muted: boolean)"),
    Method("openAdInspector()", doc=_LACKING),
    Method("requestConsent()"),
    Property("consentStatus: AdMobConsentStatus", readonly=True),
    Method("canRequestAds(): boolean"),
    Method("isPrivacyOptionsRequired(): boolean"),
    Method("showPrivacyOptionsForm()", doc=_LACKING),
    Method("resetConsent()"),
    Property("consentDebugGeography: AdMobDebugGeography", doc=NO_EFFECT),
    *_full_screen("Interstitial"),
    *_full_screen("Rewarded"),
    *_full_screen("RewardedInterstitial", _LACKING),
    *_full_screen("AppOpen", _LACKING),
    Method(
        "loadBannerAd(adUnitId: string?, size: AdMobBannerSize?, position: AdMobBannerPosition?)",
        doc=_LACKING,
    ),
    Method("isBannerAdLoaded(): boolean"),
    Method("isBannerAdVisible(): boolean"),
    *(Method(f"{verb}BannerAd()", doc=NO_EFFECT) for verb in ("show", "hide", "remove")),
    Property("bannerAdPosition: AdMobBannerPosition", doc=NO_EFFECT),
    *_fields("bannerAdWidth: integer, bannerAdHeight: integer"),
    Signal("onInitialized()"),
    Signal("onConsentUpdated(errorCode: integer, message: string)", doc="0 is success."),
    Signal("onAdLoaded(format: AdMobFormat)"),
    Signal("onAdFailedToLoad(format: AdMobFormat, errorCode: integer, message: string)"),
    Signal("onAdShown(format: AdMobFormat)"),
    Signal("onAdFailedToShow(format: AdMobFormat, errorCode: integer, message: string)"),
    Signal("onAdImpression(format: AdMobFormat)"),
    Signal("onUserEarnedReward(format: AdMobFormat, type: string, amount: integer)"),
    Signal("onAdDismissed(format: AdMobFormat)"),
    Signal("onAdInspectorClosed(errorCode: integer, message: string)"),
    Signal("onAdClicked(format: AdMobFormat)", doc=_NEVER),
    Signal(
        "onAdPaid(format: AdMobFormat, valueMicros: integer, currencyCode: string, "
        "precision: AdMobPrecision)",
        doc=_NEVER,
    ),
]

_IN_APP_PURCHASE = [
    Method("initialize()"),
    Method("isReady(): boolean"),
    Method("queryProducts(productIds: string[], type: ProductType?)"),
    Method("hasProduct(productId: string): boolean"),
    Method("getProduct(productId: string): ProductDetails", doc="An empty record if unknown."),
    *_fields("products: ProductDetails[], purchases: PurchaseDetails[]"),
    Method("purchase(productId: string, offerToken: string?)"),
    Method("acknowledgePurchase(purchaseToken: string)"),
    Method("consumePurchase(purchaseToken: string)"),
    Method("queryPurchases(type: ProductType?)"),
    Method("restorePurchases()"),
    Method("isPurchased(productId: string): boolean"),
    Method("setObfuscatedAccountId(accountId: string)"),
    Method("setObfuscatedProfileId(profileId: string)"),
    Method(
        "changeSubscription(productId: string, offerToken: string, oldPurchaseToken: string, "
        "mode: SubscriptionReplacementMode?)",
        doc="Reports `FEATURE_NOT_SUPPORTED`.",
    ),
    Method("openSubscriptionManagement(productId: string?)", doc=NO_EFFECT),
    Method("showInAppMessages()", doc=NO_EFFECT),
    Signal(f"onInitialized({_OUTCOME})"),
    Signal(f"onProductsQueried({_OUTCOME})"),
    Signal("onPurchaseUpdated(purchase: PurchaseDetails)"),
    Signal(f"onPurchaseFailed(productId: string, {_OUTCOME})"),
    Signal(f"onPurchasesQueried(productType: ProductType, {_OUTCOME})"),
    Signal(f"onPurchaseAcknowledged(purchaseToken: string, {_OUTCOME})"),
    Signal(f"onPurchaseConsumed(purchaseToken: string, {_OUTCOME})"),
    Signal("onDisconnected()", doc=_NEVER),
]

_WEB_PORTAL = [
    *_fields("portal: WebPortalType, environment: WebPortalEnvironment"),
    Method("initialize()"),
    Method("isAvailable(): boolean"),
    Method("requestAd(type: WebPortalAdType)"),
    *(
        Method(f"{phase}{edge}()")
        for phase in ("gameplay", "loading")
        for edge in ("Start", "Stop")
    ),
    Method("happytime()"),
    Method("loadData()"),
    Method(
        "saveData(data: bytes)", _save, doc="UTF-8 text. It is refused until the data has loaded."
    ),
    Signal("onInitialized(environment: WebPortalEnvironment)"),
    Signal("onAdStarted(type: WebPortalAdType)"),
    Signal("onAdFinished(type: WebPortalAdType)", doc="This alone earns a reward."),
    Signal("onAdError(type: WebPortalAdType, code: string, message: string)"),
    Signal("onDataLoaded(data: string)"),
    Signal("onDataLoadFailed(message: string)"),
    Signal("onDataSaveFailed(message: string)"),
]

_PRODUCT = """productId: string, type: ProductType, title: string, name: string,
    description: string, price: string, priceMicros: integer, currencyCode: string, offers: any[]"""
_PURCHASE = """orderId: string, productId: string, productIds: string[], productType: ProductType,
    purchaseToken: string, purchaseTime: integer, state: PurchaseState, quantity: integer,
    acknowledged: boolean, autoRenewing: boolean, suspended: boolean, restored: boolean,
    packageName: string, obfuscatedAccountId: string, obfuscatedProfileId: string,
    originalJson: string, signature: string"""

TABLE = [
    Static("AdMob", lambda engine: engine.admob, _ADMOB, doc="Google's ads."),
    Static("InAppPurchase", lambda e: e.in_app_purchase, _IN_APP_PURCHASE, doc="The game's shop."),
    Static("WebPortal", lambda engine: engine.web_portal, _WEB_PORTAL, doc="CrazyGames or Poki."),
    Class("ProductDetails", ProductDetails, _fields(_PRODUCT)),
    Class("PurchaseDetails", PurchaseDetails, _fields(_PURCHASE)),
    *(Enum(name, getattr(services, name)) for name in _ENUMS.split()),
]
