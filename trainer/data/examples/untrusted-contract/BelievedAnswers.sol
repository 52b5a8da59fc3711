// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

interface Bond {
    function underlying() external view returns (IERC20);
    function burn(address from, uint256 amount) external;
}
interface Gauge {
    function earned(address account) external view returns (uint256);
    function collect() external returns (uint256);
    function owner() external view returns (address);
}
interface Oracle { function price() external view returns (uint256); }
interface Registry { function isGauge(address gauge) external view returns (bool); }
interface Mintable { function mint(address to, uint256 amount) external; }

contract Teller {
    using SafeERC20 for IERC20;

    address admin;
    IERC20 reward;
    Mintable stable;
    Registry registry;
    Oracle oracle;
    mapping(address => bool) listed;
    mapping(address => uint256) credit;
    mapping(address => uint256) funded;
    mapping(address => mapping(address => uint256)) creditIn;

    function list(address item) external {
        require(msg.sender == admin);
        listed[item] = true;
    }

    function fund(address gauge, uint256 amount) external {
        reward.safeTransferFrom(msg.sender, address(this), amount);
        funded[gauge] += amount;
    }

    function withdraw(uint256 amount) external {
        credit[msg.sender] -= amount;
        reward.safeTransfer(msg.sender, amount);
    }

    function redeem(Bond bond, uint256 amount) external { // want untrusted-contract
        bond.burn(msg.sender, amount);
        bond.underlying().safeTransfer(msg.sender, amount);
    }

    function redeemListed(Bond bond, uint256 amount) external {
        require(listed[address(bond)]);
        bond.burn(msg.sender, amount);
        bond.underlying().safeTransfer(msg.sender, amount);
    }

    function claim(Gauge gauge) external { // want untrusted-contract
        reward.safeTransfer(msg.sender, gauge.earned(msg.sender));
    }

    function claimRegistered(Gauge gauge) external {
        require(registry.isGauge(address(gauge)));
        reward.safeTransfer(msg.sender, gauge.earned(msg.sender));
    }

    function claimAsAdmin(Gauge gauge) external {
        require(msg.sender == admin);
        reward.safeTransfer(msg.sender, gauge.earned(msg.sender));
    }

    function claimFunded(Gauge gauge) external {
        uint256 amount = gauge.earned(msg.sender);
        funded[address(gauge)] -= amount;
        reward.safeTransfer(msg.sender, amount);
    }

    function harvest(Gauge[] calldata gauges) external { // want untrusted-contract
        uint256 total;
        for (uint256 i; i < gauges.length; i++) total += gauges[i].collect();
        credit[msg.sender] += total;
    }

    function harvestMeasured(Gauge gauge) external {
        uint256 before = reward.balanceOf(address(this));
        gauge.collect();
        credit[msg.sender] += reward.balanceOf(address(this)) - before;
    }

    function harvestApart(Gauge gauge) external {
        creditIn[address(gauge)][msg.sender] += gauge.collect();
    }

    function payOwner(Gauge gauge, uint256 amount) external { // want untrusted-contract
        require(gauge.owner() == msg.sender);
        reward.safeTransfer(msg.sender, amount);
    }

    function mintAtPrice(Oracle source) external payable { // want untrusted-contract
        stable.mint(msg.sender, msg.value * source.price() / 1e18);
    }

    function mintAtComparedPrice(Oracle source) external payable {
        require(source == oracle);
        stable.mint(msg.sender, msg.value * source.price() / 1e18);
    }

    function refundEther(Gauge gauge) external { // want untrusted-contract
        payable(msg.sender).transfer(gauge.earned(msg.sender));
    }
}
