// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function approve(address spender, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
    function allowance(address account, address spender) external view returns (uint256);
}

interface IReceipt {
    function mint(address to, uint256 amount) external;
    function burn(address from, uint256 amount) external;
}

interface IShare is IERC20 {
    function redeem(uint256 shares) external returns (uint256);
}

interface IExchange {
    function trade(IERC20 sold, IERC20 bought, uint256 amount) external returns (uint256);
    function settle(address to) external;
    function couponOf(uint256 series) external view returns (IERC20);
}

contract Desk {
    struct Offer { address maker; IERC20 token; uint256 price; uint256 units; bool closed; }
    struct Market { IERC20 token; address treasury; uint256 rate; }

    address owner;
    address feeWallet;
    IERC20 stock;
    IReceipt receipt;
    IExchange exchange;
    mapping(IERC20 => uint256) rates;
    mapping(uint256 => Market) markets;
    mapping(uint256 => Offer) offers;
    mapping(uint256 => mapping(address => uint256)) held;
    mapping(address => uint256) lastClaim;
    uint256 offerCount;

    function list(uint256 id, IERC20 token, address treasury, uint256 rate) external {
        require(msg.sender == owner);
        markets[id] = Market(token, treasury, rate);
        rates[token] = rate;
    }

    function buyStock(IERC20 currency, uint256 amount) external {
        require(rates[currency] > 0);
        currency.transferFrom(msg.sender, feeWallet, amount); // want unchecked-call
        require(stock.transfer(msg.sender, amount * rates[currency]));
    }

    function wrap(uint256 id, uint256 amount) external {
        markets[id].token.transferFrom(msg.sender, address(this), amount); // want unchecked-call
        receipt.mint(msg.sender, amount * markets[id].rate);
    }

    function unwrap(uint256 id, uint256 amount) external {
        receipt.burn(msg.sender, amount * markets[id].rate);
        markets[id].token.transfer(msg.sender, amount); // want unchecked-call
    }

    function offer(IERC20 token, uint256 price, uint256 units) external {
        held[0][msg.sender] -= units;
        offers[++offerCount] = Offer(msg.sender, token, price, units, false);
    }

    function take(uint256 id) external {
        Offer storage taken = offers[id];
        require(!taken.closed);
        taken.closed = true;
        taken.token.transferFrom(msg.sender, taken.maker, taken.price); // want unchecked-call
        require(stock.transfer(msg.sender, taken.units));
    }

    function claimDaily(uint256 id) external {
        require(block.timestamp > lastClaim[msg.sender] + 1 days);
        lastClaim[msg.sender] = block.timestamp;
        markets[id].token.transfer(msg.sender, held[id][msg.sender] / 100); // want unchecked-call
    }

    function depositLessFee(uint256 id, uint256 amount) external {
        Market storage market = markets[id];
        require(market.token.transferFrom(msg.sender, address(this), amount));
        market.token.transfer(market.treasury, amount / 100); // want unchecked-call note
        held[id][msg.sender] += amount - amount / 100;
    }

    function withdrawLessFee(uint256 id, uint256 amount) external {
        held[id][msg.sender] -= amount;
        markets[id].token.transfer(feeWallet, amount / 50); // want unchecked-call note
        require(markets[id].token.transfer(msg.sender, amount - amount / 50));
    }

    function depositAfterTests(uint256 id, uint256 amount) external {
        IERC20 token = markets[id].token;
        require(token.balanceOf(msg.sender) >= amount && token.allowance(msg.sender, address(this)) >= amount);
        token.transferFrom(msg.sender, address(this), amount); // want unchecked-call note
        held[id][msg.sender] += amount;
    }

    function depositTraded(IERC20 token, uint256 amount) external {
        token.transferFrom(msg.sender, address(this), amount); // want unchecked-call
        token.approve(address(exchange), amount);
        held[0][msg.sender] += exchange.trade(token, stock, amount);
    }

    function depositShares(IShare share, uint256 shares) external {
        require(rates[share] > 0);
        share.transferFrom(msg.sender, address(this), shares); // want unchecked-call note
        held[0][msg.sender] += share.redeem(shares);
    }

    function depositCoupons(uint256 series, uint256 amount) external {
        IERC20 coupon = exchange.couponOf(series);
        coupon.transferFrom(msg.sender, address(this), amount); // want unchecked-call
        coupon.approve(address(exchange), amount);
        held[series][msg.sender] = amount;
        exchange.settle(address(this));
    }

    function fund(uint256 id, uint256 amount) external {
        require(msg.sender == owner);
        markets[id].token.transferFrom(msg.sender, address(this), amount); // want unchecked-call note
        markets[id].rate += amount;
    }
}

contract Zap {
    IExchange exchange;
    mapping(IERC20 => bool) approved;

    function trade(IERC20 sold, IERC20 bought, uint256 amount) external {
        if (!approved[sold]) {
            approved[sold] = true;
            sold.approve(address(exchange), type(uint256).max);
        }
        require(sold.transferFrom(msg.sender, address(this), amount));
        bought.transfer(msg.sender, exchange.trade(sold, bought, amount)); // want unchecked-call
    }

    function tradeChecked(IERC20 sold, IERC20 bought, uint256 amount) external {
        sold.transferFrom(msg.sender, address(this), amount); // want unchecked-call note
        sold.approve(address(exchange), amount);
        require(bought.transfer(msg.sender, exchange.trade(sold, bought, amount)));
    }

    function tradeForEther(IERC20 sold, uint256 amount) external {
        require(sold.transferFrom(msg.sender, address(this), amount));
        msg.sender.call{value: exchange.trade(sold, IERC20(address(0)), amount)}(""); // want unchecked-call
    }
}

contract Counter {
    address owner = msg.sender;
    address module;
    IERC20 usd;
    IERC20 stock;
    IExchange exchange;
    IReceipt receipt;
    mapping(address => uint256) credit;

    function topUp() external payable { credit[msg.sender] += msg.value; }

    function buy(uint256 amount) external {
        require(usd.transferFrom(msg.sender, owner, amount));
        stock.transfer(msg.sender, amount * 2); // want unchecked-call note
    }

    function sell(uint256 amount) external {
        receipt.burn(msg.sender, amount);
        usd.transfer(msg.sender, amount / 2); // want unchecked-call note
    }

    function tryEach(bytes[] calldata orders) external {
        for (uint256 i; i < orders.length; i++) address(this).delegatecall(orders[i]);
    }

    function tryModule(bytes calldata data) external {
        require(msg.sender == owner);
        module.delegatecall(data);
    }
}
