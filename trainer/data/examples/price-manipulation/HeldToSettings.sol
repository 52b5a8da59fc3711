// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "./Markets.sol";

abstract contract Loans is Managed {
    IToken dollar;
    mapping(address => uint256) pledged;
    mapping(address => uint256) owed;
}

contract SharePriceUnderCeiling is Loans {
    IYieldVault vault; uint256 snapshot; uint256 takenAt;

    function setSnapshot(uint256 rate) external onlyManager { (snapshot, takenAt) = (rate, block.timestamp); }

    function borrow(uint256 amount) external {
        uint256 rate = vault.pricePerShare();
        uint256 ceiling = snapshot + snapshot * (block.timestamp - takenAt) / 3650 days;
        owed[msg.sender] += amount;
        require(owed[msg.sender] * 2e18 <= pledged[msg.sender] * (rate > ceiling ? ceiling : rate));
        dollar.transfer(msg.sender, amount);
    }
}

contract SharePriceOverFloor is Loans {
    IYieldVault vault; uint256 floor;

    function setFloor(uint256 rate) external onlyManager { floor = rate; }

    function borrow(uint256 amount) external { // want price-manipulation
        uint256 rate = vault.pricePerShare();
        owed[msg.sender] += amount;
        require(owed[msg.sender] * 2e18 <= pledged[msg.sender] * (rate > floor ? rate : floor));
        dollar.transfer(msg.sender, amount);
    }
}

contract SpotNearReference is Loans {
    IPair pair; uint256 referencePrice;

    function setReference(uint256 price) external onlyManager { referencePrice = price; }

    function borrow(uint256 amount) external {
        (uint256 tokens, uint256 dollars, ) = pair.getReserves();
        uint256 price = dollars * 1e18 / tokens;
        uint256 gap = price > referencePrice ? price - referencePrice : referencePrice - price;
        require(gap * 100 <= referencePrice);
        owed[msg.sender] += amount;
        require(owed[msg.sender] * 2e18 <= pledged[msg.sender] * price);
        dollar.transfer(msg.sender, amount);
    }
}

contract SpotNearLastSpot is Loans {
    IPair pair; uint256 lastPrice;

    function borrow(uint256 amount) external { // want price-manipulation
        (uint256 tokens, uint256 dollars, ) = pair.getReserves();
        uint256 price = dollars * 1e18 / tokens;
        uint256 gap = price > lastPrice ? price - lastPrice : lastPrice - price;
        require(gap * 2 <= lastPrice);
        lastPrice = price;
        owed[msg.sender] += amount;
        require(owed[msg.sender] * 2e18 <= pledged[msg.sender] * price);
        dollar.transfer(msg.sender, amount);
    }
}

contract RiskAtSpot {
    IPair pair;

    function isSolvent(uint256 pledge, uint256 debt) external view returns (bool) {
        (uint256 tokens, uint256 dollars, ) = pair.getReserves();
        return pledge * dollars / tokens >= debt * 2;
    }
}

contract AsksRiskEngine is Loans {
    RiskAtSpot risk;

    function borrow(uint256 amount) external { // want price-manipulation
        owed[msg.sender] += amount;
        require(risk.isSolvent(pledged[msg.sender], owed[msg.sender]));
        dollar.transfer(msg.sender, amount);
    }
}

contract RefundsKeepers is Managed {
    IRouter router; IToken token; address[] path;

    function work() external onlyKeeper { // want price-manipulation note
        token.transfer(msg.sender, router.getAmountsOut(tx.gasprice * 1e5, path)[1]);
    }
}

interface IIssuer {
    function issue(uint256 baskets, address to) external;
}

contract BuysBasketForCaller {
    IRouter router; IPair pair; IToken dollar; IIssuer issuer; address[] path;

    function issueFor(uint256 amount, uint256 least) external {
        dollar.transferFrom(msg.sender, address(this), amount);
        (uint256 tokens, uint256 dollars, ) = pair.getReserves();
        uint256 baskets = amount * tokens / (dollars + amount) / 10;
        require(baskets >= least);
        router.swapExactTokensForTokens(amount, 0, path, address(this), block.timestamp);
        issuer.issue(baskets, msg.sender);
    }
}

interface IWrappedEther is IToken {
    function deposit() external payable;
}

contract RouterForEther {
    IPair pair; IWrappedEther wrapped;

    function buyExactly(uint256 wanted, address to) external payable {
        (uint256 reserveIn, uint256 reserveOut, ) = pair.getReserves();
        uint256 cost = reserveIn * wanted * 1000 / ((reserveOut - wanted) * 997) + 1;
        require(cost <= msg.value);
        wrapped.deposit{value: cost}();
        wrapped.transfer(address(pair), cost);
        pair.swap(0, wanted, to, "");
        if (msg.value > cost) payable(msg.sender).transfer(msg.value - cost);
    }
}
