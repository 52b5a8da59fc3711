// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC721 {
    function transferFrom(address from, address to, uint256 id) external;
}

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IAccount {
    function disable(address module) external;
    function onLeave() external;
}

contract Rentals {
    struct Plot {
        address landlord;
        uint256 rent;
        uint256 paidUntil;
        uint256 bond;
        bool occupied;
    }

    uint256 private count;
    mapping(uint256 => Plot) public plots;

    function offer(uint256 rent) external payable {
        plots[++count] = Plot(msg.sender, rent, 0, msg.value, false);
    }

    function renew(uint256 id) external payable {
        Plot storage plot = plots[id];
        require(msg.value == plot.rent && plot.paidUntil < block.timestamp);
        (bool ok, ) = plot.landlord.call{value: msg.value}("");
        require(ok);
        plot.paidUntil = block.timestamp + 30 days;
    }

    function buyOut(uint256 id) external payable {
        Plot storage plot = plots[id];
        if (plot.occupied) {
            require(msg.value >= plot.rent);
            (bool ok, ) = plot.landlord.call{value: plot.rent}("");
            require(ok);
            plot.occupied = false;
        }
    }

    function endTenancy(uint256 id) external {
        Plot storage plot = plots[id];
        require(plot.occupied);
        (bool ok, ) = plot.landlord.call{value: plot.bond}(""); // want reentrancy
        require(ok);
        plot.occupied = false;
    }
}

contract ListingsPaidByTheBuyer {
    struct Listing {
        address seller;
        uint256 price;
        bool open;
    }

    IERC721 private nft;
    mapping(uint256 => Listing) public listings;

    function list(uint256 id, uint256 price) external {
        nft.transferFrom(msg.sender, address(this), id);
        listings[id] = Listing(msg.sender, price, true);
    }

    function buy(uint256 id) external payable {
        Listing memory listing = listings[id];
        require(listing.open && msg.value == listing.price);
        (bool ok, ) = listing.seller.call{value: listing.price}("");
        require(ok);
        nft.transferFrom(address(this), msg.sender, id);
        listings[id].open = false;
    }
}

contract ModuleOfManyAccounts {
    mapping(address => bool) public installed;
    mapping(address => uint256) public lastUse;
    mapping(address => uint256) public uses;

    function install() external {
        installed[msg.sender] = true;
    }

    function uninstall() external {
        require(installed[msg.sender]);
        IAccount(msg.sender).disable(address(this));
        installed[msg.sender] = false;
    }

    function poke() external {
        require(lastUse[msg.sender] + 1 days < block.timestamp);
        IAccount(msg.sender).onLeave();
        lastUse[msg.sender] = block.timestamp;
    }

    function use() external {
        require(uses[msg.sender] < 10);
        IAccount(msg.sender).onLeave();
        uses[msg.sender] += 1;
    }
}

contract InvoicesPaidThrough {
    IERC20 private coin;
    mapping(uint256 => bool) public paid;
    mapping(uint256 => address) public listenerOf;

    function payInEther(uint256 invoice, address merchant, address referrer) external payable {
        require(!paid[invoice]);
        uint256 fee = msg.value * 30 / 10_000;
        (bool feeSent, ) = referrer.call{value: fee}("");
        (bool restSent, ) = merchant.call{value: msg.value - fee}("");
        require(feeSent && restSent);
        paid[invoice] = true;
    }

    function payInCoin(uint256 invoice, address merchant, uint256 amount, IAccount hook) external {
        require(!paid[invoice]);
        coin.transferFrom(msg.sender, address(this), amount); // want reentrancy note
        coin.transfer(merchant, amount); // want reentrancy note
        hook.onLeave();
        paid[invoice] = true;
    }

    function listen(uint256 invoice) external {
        require(listenerOf[invoice] == address(0));
        listenerOf[invoice] = msg.sender;
    }

    function stopListening(uint256 invoice) external {
        require(listenerOf[invoice] == msg.sender);
        IAccount(listenerOf[invoice]).onLeave();
        delete listenerOf[invoice];
    }
}

contract ClubWithALeavingGift {
    IERC20 private token;
    mapping(address => bool) public member;
    mapping(address => uint256) public points;

    function join() external payable {
        require(msg.value == 1 ether);
        member[msg.sender] = true;
    }

    function leave() external {
        require(member[msg.sender]);
        IAccount(msg.sender).onLeave(); // want reentrancy
        member[msg.sender] = false;
        token.transfer(msg.sender, 100e18);
    }

    function leaveForPoints() external {
        require(member[msg.sender]);
        IAccount(msg.sender).onLeave(); // want reentrancy
        member[msg.sender] = false;
        points[msg.sender] += 100;
    }
}

contract SwapsFromTwoWallets {
    struct Deal {
        address maker;
        address taker;
        IERC20 given;
        IERC20 wanted;
        uint256 amount;
    }

    uint256 private count;
    mapping(uint256 => Deal) public deals;

    function propose(address taker, IERC20 given, IERC20 wanted, uint256 amount) external {
        deals[++count] = Deal(msg.sender, taker, given, wanted, amount);
    }

    function accept(uint256 id) external { // want reentrancy
        Deal memory deal = deals[id];
        require(deal.taker == msg.sender);
        deal.given.transferFrom(deal.maker, deal.taker, deal.amount);
        deal.wanted.transferFrom(deal.taker, deal.maker, deal.amount);
        delete deals[id];
    }

    function acceptOnce(uint256 id) external {
        Deal memory deal = deals[id];
        require(deal.taker == msg.sender);
        delete deals[id];
        deal.given.transferFrom(deal.maker, deal.taker, deal.amount);
        deal.wanted.transferFrom(deal.taker, deal.maker, deal.amount);
    }
}

contract DepositsCappedAtTheAmountAsked {
    mapping(IERC20 => mapping(address => uint256)) public held;

    function deposit(IERC20 token, uint256 amount) external {
        uint256 start = IHolding(address(token)).balanceOf(address(this));
        token.transferFrom(msg.sender, address(this), amount);
        uint256 arrived = IHolding(address(token)).balanceOf(address(this)) - start;
        held[token][msg.sender] += arrived < amount ? arrived : amount;
    }

    function depositFor(IERC20 token, address account, uint256 amount) external {
        uint256 start = IHolding(address(token)).balanceOf(address(this));
        token.transferFrom(msg.sender, address(this), amount);
        uint256 arrived = IHolding(address(token)).balanceOf(address(this)) - start;
        if (arrived > amount) arrived = amount;
        held[token][account] += arrived;
    }

    function withdraw(IERC20 token, uint256 amount) external {
        held[token][msg.sender] -= amount;
        token.transfer(msg.sender, amount);
    }
}

interface IHolding {
    function balanceOf(address account) external view returns (uint256);
}
