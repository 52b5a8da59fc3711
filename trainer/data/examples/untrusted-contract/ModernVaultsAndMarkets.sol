// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {EnumerableSet} from "@openzeppelin/contracts/utils/structs/EnumerableSet.sol";

interface Token { function decimals() external view returns (uint8); function burn(address, uint256) external; }
interface Oracle { function price(address) external view returns (uint256); }
interface Market {
    function rewardTokens() external view returns (address[] memory);
    function redeemRewards(address) external returns (uint256[] memory);
    function sell(address, uint256) external returns (uint256);
    function token0() external view returns (address);
    function token1() external view returns (address);
    function getReserves() external view returns (uint256, uint256);
    function royaltyInfo(uint256, uint256) external view returns (address, uint256);
    function safeTransferFrom(address, address, uint256) external;
}
interface Factory { function getPair(address, address) external view returns (address); }
interface Minter { function mint(address, uint256) external; }

contract Basket is ERC20, Ownable {
    using SafeERC20 for IERC20;
    using EnumerableSet for EnumerableSet.AddressSet;

    struct Asset { bool enabled; uint8 decimals; uint256 cap; }

    EnumerableSet.AddressSet assets;
    mapping(address => Asset) config;
    address[] list;
    Oracle oracle;
    IERC20 usdc;
    IERC20 usdt;

    function add(address asset, Asset calldata settings) external onlyOwner {
        assets.add(asset);
        config[asset] = settings;
        list.push(asset);
    }

    function mintScaled(address asset, uint256 amount) external {
        IERC20(asset).safeTransferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, amount * 1e18 / 10 ** Token(asset).decimals()); // want untrusted-contract
    }

    function mintInSet(address asset, uint256 amount) external {
        if (!assets.contains(asset)) revert();
        IERC20(asset).safeTransferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, amount);
    }

    function mintEnabled(address asset, uint256 amount) external {
        Asset memory settings = config[asset];
        require(settings.enabled);
        IERC20(asset).safeTransferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, amount);
    }

    function mintCapped(address asset, uint256 amount) external {
        require(IERC20(asset).balanceOf(address(this)) + amount <= config[asset].cap);
        IERC20(asset).safeTransferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, amount);
    }

    function mintPriced(address asset, uint256 amount) external {
        IERC20(asset).safeTransferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, amount * oracle.price(asset) / 1e18);
    }

    function mintEither(IERC20 asset, uint256 amount) external {
        require(asset == usdc || asset == usdt);
        asset.safeTransferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, amount);
    }

    function mintByBranch(IERC20 asset, uint256 amount) external {
        uint256 shares;
        if (asset == usdc) shares = amount * 1e12;
        else if (asset == usdt) shares = amount * 1e11;
        asset.safeTransferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, shares);
    }

    function mintWithDefault(IERC20 asset, uint256 amount) external {
        uint256 shares = asset == usdc ? amount * 1e12 : amount;
        asset.safeTransferFrom(msg.sender, address(this), amount); // want untrusted-contract
        _mint(msg.sender, shares);
    }

    function mintSearched(address asset, uint256 amount) external {
        _indexOf(asset);
        IERC20(asset).safeTransferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, amount);
    }

    function _indexOf(address asset) private view returns (uint256) {
        for (uint256 i; i < list.length; i++) if (list[i] == asset) return i;
        revert();
    }

    function mintOrEther(address asset, uint256 amount) external payable {
        if (asset == address(0)) require(msg.value == amount);
        else IERC20(asset).safeTransferFrom(msg.sender, address(this), amount); // want untrusted-contract
        _mint(msg.sender, amount);
    }

    function mintMeasured(IERC20 asset, uint256 amount) external {
        uint256 had = asset.balanceOf(address(this));
        asset.safeTransferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, asset.balanceOf(address(this)) - had); // want untrusted-contract
    }

    function redeemIn(IERC20 asset, uint256 shares) external {
        uint256 amount = asset.balanceOf(address(this)) * shares / totalSupply();
        _burn(msg.sender, shares);
        asset.safeTransfer(msg.sender, amount);
    }

    function exchange(IERC20 from, IERC20 to, uint256 amount) external {
        require(config[address(to)].enabled);
        from.safeTransferFrom(msg.sender, address(this), amount); // want untrusted-contract
        to.safeTransfer(msg.sender, amount);
    }

    function redeemOld(Token old, uint256 amount) external {
        old.burn(msg.sender, amount); // want untrusted-contract
        usdc.safeTransfer(msg.sender, amount);
    }
}

contract Lending is Ownable {
    using SafeERC20 for IERC20;

    IERC20 cash;
    Minter principal;
    Factory factory;
    mapping(address => bool) registered;
    mapping(address => uint256) power;

    function setPrincipal(Minter next) external onlyOwner { principal = next; }

    function register(address market) external { registered[market] = true; }

    function lend(Market pool, uint256 amount) external {
        cash.safeTransferFrom(msg.sender, address(this), amount);
        cash.safeTransfer(address(pool), amount);
        principal.mint(msg.sender, pool.sell(address(this), amount)); // want untrusted-contract
    }

    function claim(Market market) external {
        require(registered[address(market)]);
        address[] memory tokens = market.rewardTokens(); // want untrusted-contract
        uint256[] memory amounts = market.redeemRewards(msg.sender);
        for (uint256 i; i < tokens.length; i++) IERC20(tokens[i]).safeTransfer(msg.sender, amounts[i]);
    }

    function stakePair(Market pair, uint256 amount) external {
        require(pair.token0() == address(cash));
        (uint256 reserve,) = pair.getReserves(); // want untrusted-contract
        IERC20(address(pair)).safeTransferFrom(msg.sender, address(this), amount);
        power[msg.sender] += reserve * amount / IERC20(address(pair)).totalSupply();
    }

    function stakeRealPair(Market pair, uint256 amount) external {
        require(factory.getPair(pair.token0(), pair.token1()) == address(pair));
        IERC20(address(pair)).safeTransferFrom(msg.sender, address(this), amount);
        power[msg.sender] += amount;
    }

    function borrow(uint256 amount) external {
        power[msg.sender] -= amount;
        cash.safeTransfer(msg.sender, amount);
    }

    function deposit(uint256 amount) external {
        cash.safeTransferFrom(msg.sender, address(this), amount);
        power[msg.sender] += amount;
    }
}

contract Exchange is Ownable {
    using SafeERC20 for IERC20;

    struct Listing { address seller; Market collection; uint256 id; uint256 price; }
    struct Offer { address maker; IERC20 sold; uint256 amount; uint256 price; }

    IERC20 cash;
    address treasury;
    mapping(uint256 => Listing) listings;
    mapping(uint256 => Offer) offers;
    mapping(address => mapping(uint256 => mapping(address => uint256))) bids;
    mapping(address => uint256) proceeds;
    uint256 count;

    function setTreasury(address next) external onlyOwner { treasury = next; }

    function list(Market collection, uint256 id, uint256 price) external {
        collection.safeTransferFrom(msg.sender, address(this), id);
        listings[count++] = Listing(msg.sender, collection, id, price);
    }

    function buy(uint256 key) external payable {
        Listing memory listing = listings[key];
        require(msg.value == listing.price);
        delete listings[key];
        (address artist, uint256 royalty) = listing.collection.royaltyInfo(listing.id, listing.price);
        proceeds[artist] += royalty;
        proceeds[listing.seller] += listing.price - royalty;
        listing.collection.safeTransferFrom(address(this), msg.sender, listing.id);
    }

    function buyNow(Market collection, uint256 id, address seller) external payable {
        (address artist, uint256 royalty) = collection.royaltyInfo(id, msg.value);
        payable(artist).transfer(royalty);
        payable(seller).transfer(msg.value - royalty);
    }

    function bid(address collection, uint256 id, uint256 amount) external {
        cash.safeTransferFrom(msg.sender, address(this), amount);
        bids[collection][id][msg.sender] += amount;
    }

    function accept(Market collection, uint256 id, address bidder) external {
        uint256 amount = bids[address(collection)][id][bidder];
        delete bids[address(collection)][id][bidder];
        collection.safeTransferFrom(msg.sender, bidder, id);
        cash.safeTransfer(msg.sender, amount);
    }

    function offer(IERC20 sold, uint256 amount, uint256 price) external {
        sold.safeTransferFrom(msg.sender, address(this), amount);
        offers[count++] = Offer(msg.sender, sold, amount, price);
    }

    function take(uint256 key, uint256 amount) external {
        Offer storage taken = offers[key];
        taken.amount -= amount;
        uint256 cost = amount * taken.price / 10 ** Token(address(taken.sold)).decimals();
        cash.safeTransferFrom(msg.sender, address(this), cost);
        proceeds[taken.maker] += cost;
        taken.sold.safeTransfer(msg.sender, amount);
    }

    function launch(IERC20 sold, uint256 amount) external payable {
        require(msg.value >= 0.1 ether);
        payable(treasury).transfer(0.1 ether);
        sold.safeTransferFrom(msg.sender, treasury, amount);
        payable(msg.sender).transfer(msg.value - 0.1 ether);
    }

    function collect() external {
        uint256 amount = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }
}
