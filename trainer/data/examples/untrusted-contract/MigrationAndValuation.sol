// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

interface OldFarm { function withdrawFor(address account, uint256 amount) external; function staked(address account) external view returns (uint256); }
interface Pair { function getReserves() external view returns (uint256, uint256, uint256); function totalSupply() external view returns (uint256); }
interface Factory { function isPair(address pair) external view returns (bool); }
interface Bank { function creditTo(address account, uint256 amount) external; }
interface Exchange { function sell(address token, uint256 amount) external returns (uint256); }

contract Farm {
    using SafeERC20 for IERC20;

    struct Stake { uint256 amount; uint256 since; }

    address admin;
    IERC20 token;
    Factory factory;
    Bank bank;
    Exchange exchange;
    mapping(address => uint256) balances;
    mapping(address => Stake[]) stakes;

    function setBank(Bank next) external {
        require(msg.sender == admin);
        bank = next;
    }

    function stake(uint256 amount) external {
        token.safeTransferFrom(msg.sender, address(this), amount);
        balances[msg.sender] += amount;
    }

    function withdraw(uint256 amount) external {
        balances[msg.sender] -= amount;
        token.safeTransfer(msg.sender, amount);
    }

    function unlock(uint256 at) external {
        uint256 amount = stakes[msg.sender][at].amount;
        delete stakes[msg.sender][at];
        token.safeTransfer(msg.sender, amount);
    }

    function migrate(OldFarm old, uint256 amount) external { // want untrusted-contract
        old.withdrawFor(msg.sender, amount);
        balances[msg.sender] += amount;
    }

    function migrateAll(OldFarm old) external { // want untrusted-contract
        balances[msg.sender] += old.staked(msg.sender);
    }

    function report(uint256 id) external { // want untrusted-contract
        token.safeTransfer(msg.sender, OldFarm(msg.sender).staked(address(uint160(id))));
    }

    function lock(IERC20 asset, uint256 amount) external { // want untrusted-contract
        require(address(asset) != address(0));
        asset.safeTransferFrom(msg.sender, address(this), amount);
        stakes[msg.sender].push(Stake(amount, block.timestamp));
    }

    function bond(Pair pair, uint256 amount) external { // want untrusted-contract
        IERC20(address(pair)).safeTransferFrom(msg.sender, address(this), amount);
        (uint256 reserve,,) = pair.getReserves();
        balances[msg.sender] += reserve * amount / pair.totalSupply();
    }

    function bondKnown(Pair pair, uint256 amount) external {
        require(factory.isPair(address(pair)));
        IERC20(address(pair)).safeTransferFrom(msg.sender, address(this), amount);
        (uint256 reserve,,) = pair.getReserves();
        balances[msg.sender] += reserve * amount / pair.totalSupply();
    }

    function deposit(IERC20 asset, uint256 amount) external { // want untrusted-contract
        asset.safeTransferFrom(msg.sender, address(this), amount);
        bank.creditTo(msg.sender, amount);
    }

    function buyLot(IERC20 payment, uint256 price) external { // want untrusted-contract
        payment.safeTransferFrom(msg.sender, admin, price);
        token.safeTransfer(msg.sender, 100 ether);
    }

    function sellFor(IERC20 asset, uint256 amount) external { // want untrusted-contract
        asset.safeTransferFrom(msg.sender, address(this), amount);
        payable(msg.sender).transfer(amount / 1000);
    }

    function stakeProceeds(IERC20 asset, uint256 amount) external {
        asset.safeTransferFrom(msg.sender, address(exchange), amount);
        balances[msg.sender] += exchange.sell(address(asset), amount);
    }
}
