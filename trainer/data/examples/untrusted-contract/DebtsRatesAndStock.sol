// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";

interface Oracle { function price() external view returns (uint256); }
interface Strategy {
    function want() external view returns (address);
    function withdraw(uint256) external;
}
interface Router {
    function swapExactTokensForTokensSupportingFeeOnTransferTokens(uint256, uint256, address[] calldata, address, uint256) external;
}

contract Pawnshop is Ownable {
    IERC20 usd;
    IERC20 gold;
    Oracle oracle;
    mapping(address => uint256) pledged;
    mapping(address => uint256) debt;

    function pledge(uint256 amount) external {
        gold.transferFrom(msg.sender, address(this), amount);
        pledged[msg.sender] += amount;
    }

    function borrow(uint256 amount) external {
        debt[msg.sender] += amount;
        require(debt[msg.sender] <= pledged[msg.sender] * oracle.price());
        usd.transfer(msg.sender, amount);
    }

    function repayIn(IERC20 token, uint256 amount) external {
        token.transferFrom(msg.sender, address(this), amount); // want untrusted-contract
        debt[msg.sender] -= amount;
    }

    function repay(IERC20 token, uint256 amount) external {
        require(token == usd);
        token.transferFrom(msg.sender, address(this), amount);
        debt[msg.sender] -= amount;
    }

    function seize(address borrower, Oracle source) external {
        require(pledged[borrower] * source.price() < debt[borrower]); // want untrusted-contract
        uint256 amount = pledged[borrower];
        pledged[borrower] = 0;
        gold.transfer(msg.sender, amount);
    }

    function invest(Strategy strategy) external {
        require(strategy.want() == address(gold)); // want untrusted-contract
        gold.transfer(address(strategy), gold.balanceOf(address(this)));
    }

    function leave(Strategy strategy, uint256 shares) external {
        strategy.withdraw(shares);
        IERC20 token = IERC20(strategy.want()); // want untrusted-contract
        token.transfer(msg.sender, token.balanceOf(address(this)));
    }
}

contract Presale is Ownable {
    struct Buyer { uint256 bought; uint256 time; }

    IERC20 sold;
    Router router;
    mapping(IERC20 => uint256) fee;
    mapping(IERC20 => uint256) rate;
    mapping(address => Buyer) buyers;

    function configure(IERC20 token, uint256 newFee, uint256 newRate) external onlyOwner {
        fee[token] = newFee;
        rate[token] = newRate;
    }

    function buyLessFee(IERC20 token, uint256 amount) external {
        token.transferFrom(msg.sender, owner(), amount); // want untrusted-contract
        sold.transfer(msg.sender, amount - fee[token]);
    }

    function buyAtRate(IERC20 token, uint256 amount) external {
        token.transferFrom(msg.sender, owner(), amount);
        sold.transfer(msg.sender, amount * rate[token] - fee[token]);
    }

    function reserve(IERC20 token, uint256 amount) external payable {
        if (address(token) == address(0)) amount = msg.value;
        else token.transferFrom(msg.sender, owner(), amount); // want untrusted-contract
        buyers[msg.sender].bought = amount * 10;
    }

    function reserveBySwap(IERC20 token, uint256 amount, address[] calldata path) external {
        token.transferFrom(msg.sender, address(this), amount); // want untrusted-contract
        router.swapExactTokensForTokensSupportingFeeOnTransferTokens(amount, 0, path, owner(), block.timestamp);
        Buyer memory buyer = buyers[msg.sender];
        buyer.bought += amount;
        buyers[msg.sender] = buyer;
    }

    function claim() external {
        uint256 amount = buyers[msg.sender].bought;
        buyers[msg.sender].bought = 0;
        sold.transfer(msg.sender, amount);
    }
}

contract Kiosk is Ownable {
    mapping(IERC20 => bool) listed;

    function list(IERC20 token) external onlyOwner {
        listed[token] = true;
    }

    function sellForEther(IERC20 token, uint256 amount) external {
        token.transferFrom(msg.sender, address(this), amount); // want untrusted-contract
        payable(msg.sender).transfer(amount / 2000);
    }

    function sellCollectible(IERC20 collection, uint256 id) external {
        collection.transferFrom(msg.sender, owner(), id); // want untrusted-contract
        payable(msg.sender).transfer(0.1 ether);
    }

    function exchange(IERC20 given, IERC20 taken, uint256 amount) external {
        require(listed[taken]);
        given.transferFrom(msg.sender, address(this), amount); // want untrusted-contract
        taken.transfer(msg.sender, amount);
    }

    function exchangeListed(IERC20 given, IERC20 taken, uint256 amount) external {
        require(listed[given] && listed[taken]);
        given.transferFrom(msg.sender, address(this), amount);
        taken.transfer(msg.sender, amount);
    }

    function exchangeInHaste(IERC20 given, IERC20 taken, uint256 amount, bool hurried) external {
        if (!hurried) require(listed[given]);
        given.transferFrom(msg.sender, address(this), amount); // want untrusted-contract
        taken.transfer(msg.sender, amount);
    }
}

interface Gauge { function collect() external returns (uint256); }

contract Compounder is Ownable {
    IERC20 asset;
    uint256 perShare;
    uint256 totalShares;
    mapping(address => uint256) shares;

    function enter(uint256 amount) external {
        asset.transferFrom(msg.sender, address(this), amount);
        shares[msg.sender] += amount;
        totalShares += amount;
    }

    function harvest(Gauge gauge) external {
        perShare += gauge.collect() * 1e18 / totalShares; // want untrusted-contract
    }

    function harvestMeasured(Gauge gauge) external {
        uint256 before = asset.balanceOf(address(this));
        gauge.collect();
        perShare += (asset.balanceOf(address(this)) - before) * 1e18 / totalShares;
    }

    function leave() external {
        uint256 amount = shares[msg.sender] * perShare / 1e18;
        shares[msg.sender] = 0;
        asset.transfer(msg.sender, amount);
    }
}
